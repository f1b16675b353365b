// The entries of a room's `content`.
#pragma once

#include "adventure/ground/ground.h"
#include "adventure/story/skin.h"
#include "adventure/story/step.h"
#include "tickyard/core/vector.h"
#include "ui/rect.h"

#include <optional>

namespace tickyard::adventure {

enum class Type : std::uint8_t {
    object,
    character,
    origin,
    action,
    scenery,
    animation,
    music,
    sound,
    dialog,
    code,
    window,
    integer,
    timer,
    region
};

constexpr std::array<std::string_view, 14> names_of(Type /*unused*/) {
    return {"object", "character", "origin", "action", "scenery", "animation", "music",
            "sound",  "dialog",    "code",   "window", "integer", "timer",     "region"};
}

inline constexpr std::string_view carried_state = "inventory";
inline constexpr std::string_view absent_state = "none";
inline constexpr std::string_view end_label = "end";

/// The states of a timer, in this order.
inline constexpr std::array<std::string_view, 2> timer_states{"running", "stopped"};

/// One of the states that an element can be in.
struct ElementState {
    std::string id;
    Skin skin;
    Steps effect;
    /// A keypad's picture with every button pressed, and the values that open it.
    Skin pressed;
    std::vector<std::string> answer;
};

/// One test of a condition, taken apart: `not lit`, `>= 3` or just `open`.
struct Test {
    bool below = false;
    bool equal = true;
    bool above = false;
    std::string_view value;

    explicit Test(std::string_view text);
};

struct Action {
    std::vector<std::string> verbs;
    std::vector<std::string> targets;
    std::vector<std::string> states;
    Conditions conditions;
    Steps effect;
    SourceLine spot;
};

/// A line of a dialog, a set of choices, one of those, or a hint.
struct DialogLine {
    std::string label;
    std::string who;
    std::string text;
    std::string go;
    bool once = false;
    Conditions conditions;
    Steps effect;
    std::vector<DialogLine> choices;
    SourceLine spot;
};

struct Key {
    std::string value;
    Rect box;
};

struct Trigger {
    /// Nothing for the default.
    std::optional<int> value;
    Steps effect;
};

struct Element {
    Type type = Type::object;
    std::string id;
    std::string name;
    /// Its place among the story's rooms and among its elements. A player who is in no room's list has no room.
    std::optional<std::size_t> room;
    std::size_t index = 0;
    SourceLine spot;

    /// The middle of its bottom edge.
    Vec2 at;
    std::optional<float> z;
    std::optional<Vec2> view;
    SourceLine view_spot;
    bool looking_right = true;
    bool box_collision = false;
    bool loop = false;
    /// Never empty for an action, a timer or what is seen. A character's are its costumes, if it has several.
    std::vector<ElementState> states;
    std::vector<Action> actions;

    /// What an origin does on arrival, a dialog at its end, a keypad on success, a timer when it is due, and a region
    /// when it is entered.
    Steps effect;
    /// What a keypad does on failure, and a region when it is left.
    Steps other_effect;
    /// A timer or a region works only while these hold.
    Conditions conditions;
    /// Of a timer, in seconds.
    float every = 1;
    bool once = false;
    bool everywhere = false;
    Ring polygon;
    /// A file, or the name of a stock sound.
    std::string sound;
    float volume = 1;
    std::vector<DialogLine> lines;
    std::vector<Key> keys;
    /// The ids of the sounds of a keypad, or empty.
    std::string button_sound;
    std::string success_sound;
    std::string failure_sound;
    int value = 0;
    std::vector<Trigger> triggers;

    bool can_be_clicked() const { return type == Type::object || type == Type::character; }

    /// False for an object that is only ever carried or absent.
    bool can_be_in_a_room() const;

    std::optional<int> state_named(std::string_view wanted) const;
    std::optional<int> line_labelled(std::string_view wanted) const;

    /// What an integer does on reaching a value. Null for nothing.
    const Trigger* trigger_for(int reached) const;
};

} // namespace tickyard::adventure
