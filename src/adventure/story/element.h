// The entries of a room's `content`.
#pragma once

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
    integer
};

constexpr std::array<std::string_view, 12> names_of(Type /*unused*/) {
    return {"object", "character", "origin", "action", "scenery", "animation",
            "music",  "sound",     "dialog", "code",   "window",  "integer"};
}

/// `go` is a plain click.
enum class Verb : std::uint8_t { open, close, give, take, look, talk, use, move, go };

constexpr std::array<std::string_view, 9> names_of(Verb /*unused*/) {
    return {"open", "close", "give", "take", "look", "talk", "use", "move", "goto"};
}

inline constexpr std::string_view carried_state = "inventory";
inline constexpr std::string_view absent_state = "none";
inline constexpr std::string_view end_label = "end";

/// How something looks: a picture, whose frames stand side by side.
struct Skin {
    /// Its file. Empty if there is none yet.
    std::string picture;
    /// Whether a picture was asked for by name.
    bool named = false;
    /// Of one frame: as written, or else as the picture has it.
    std::optional<Vec2> size;
    int frames = 1;
    /// Seconds for all of the frames.
    float duration = 1;
    /// Of its placeholder, if that is not to be chosen by its name.
    std::optional<Vec3> colour;
    /// For a part of a character.
    std::optional<Vec2> offset;
};

/// One of the states that an element can be in.
struct ElementState {
    std::string id;
    Skin skin;
    Steps effect;
};

/// One entry of an `if`. It holds if any of its tests does.
struct Condition {
    std::string id;
    std::vector<std::string> tests;
    SourceLine spot;
};

/// One test of a condition, taken apart: `not lit`, `>= 3` or just `open`.
struct Test {
    bool below = false;
    bool equal = true;
    bool above = false;
    std::string_view value;

    explicit Test(std::string_view text);
};

using Conditions = std::vector<Condition>;

struct Action {
    std::vector<Verb> verbs;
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
    /// Never empty for what is seen, or for an action.
    std::vector<ElementState> states;
    std::vector<Action> actions;

    /// What an origin does on arrival, a dialog at its end, and a keypad on success.
    Steps effect;
    /// A file, or the name of a stock sound.
    std::string sound;
    float volume = 1;
    std::vector<DialogLine> lines;
    std::vector<Key> keys;
    std::vector<std::string> answer;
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
