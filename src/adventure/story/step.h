#pragma once

#include "core/field_list.h"

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard::adventure {

inline constexpr int tick_rate = 60;

/// A line of one of a story's files.
struct SourceLine {
    int file = 0;
    int line = 0;

    auto operator<=>(const SourceLine&) const = default;
};

/// The order is part of the hash: add at the end only.
enum class Op : std::uint8_t {
    walk,
    face,
    talk,
    set_state,
    place,
    show,
    hide,
    play_animation,
    stop_animation,
    pose,
    stop_pose,
    play_sound,
    stop_sound,
    play_music,
    stop_music,
    wait,
    sleep,
    lock,
    unlock,
    load,
    trigger,
    exit,
    fade_in,
    fade_out,
    shake,
    pan,
    dialog,
    add,
    branch,
    random,
    set_value,
    glide,
    zoom,
    cutscene,
    background,
    stop_action,
    lua,
    follow,
    stop_following,
    switch_to,
    give,
};

constexpr std::array<std::string_view, 41> names_of(Op /*unused*/) {
    return {"walk",
            "face",
            "talk",
            "set_state",
            "place",
            "show",
            "hide",
            "play_animation",
            "stop_animation",
            "pose",
            "stop_pose",
            "play_sound",
            "stop_sound",
            "play_music",
            "stop_music",
            "wait",
            "sleep",
            "lock",
            "unlock",
            "load",
            "trigger",
            "exit",
            "fade_in",
            "fade_out",
            "shake",
            "pan",
            "dialog",
            "add",
            "branch",
            "random",
            "set_value",
            "glide",
            "zoom",
            "cutscene",
            "background",
            "stop_action",
            "lua",
            "follow",
            "stop_following",
            "switch_to",
            "give"};
}

/// One entry of an `if`. It holds if any of its tests does.
struct Condition {
    std::string id;
    std::vector<std::string> tests;
    SourceLine spot;

    TICKYARD_FIELDS(id, tests)
};

using Conditions = std::vector<Condition>;

/// What a condition can test besides elements, unless an element has that id.
inline constexpr std::string_view room_test = "room";
inline constexpr std::string_view player_test = "playing";

struct Step;
using Steps = std::vector<Step>;

/// It names things and never counts them, so one that is waiting its turn outlives an edit of the files.
struct Step {
    Op op = Op::wait;
    /// The character who does it. Empty for the player.
    std::string who;
    /// The element or the room that it is done to.
    std::string id;
    /// The line, the new state, the pose, the origin, the way to face or the Lua function.
    std::string text;
    /// The state that it must be in for `set_state` to change it.
    std::string old;
    std::vector<float> numbers;
    SourceLine spot;
    Conditions conditions;
    /// A `branch` has its `then` and its `else`, `random` has its choices, and a `cutscene` has one.
    std::vector<Steps> branches;
    /// For a Lua function, as written.
    std::vector<std::string> arguments;

    float number(std::size_t index) const { return index < numbers.size() ? numbers[index] : 0; }

    TICKYARD_FIELDS(op, who, id, text, old, numbers)
    TICKYARD_ADDED_FIELDS(conditions, branches, arguments)
};

/// With those inside them, in the order in which they are written.
void for_each_step(const Steps& steps, const auto& visit) {
    for (const Step& step : steps) {
        visit(step);
        for (const Steps& branch : step.branches) {
            for_each_step(branch, visit);
        }
    }
}

inline constexpr float closest_zoom = 8;

/// No coordinate, time or amount is further from 0.
inline constexpr float largest_number = 1e6f;

} // namespace tickyard::adventure
