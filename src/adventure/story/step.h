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
};

constexpr std::array<std::string_view, 28> names_of(Op /*unused*/) {
    return {"walk",           "face",           "talk",     "set_state", "place",      "show",       "hide",
            "play_animation", "stop_animation", "pose",     "stop_pose", "play_sound", "stop_sound", "play_music",
            "stop_music",     "wait",           "sleep",    "lock",      "unlock",     "load",       "trigger",
            "exit",           "fade_in",        "fade_out", "shake",     "pan",        "dialog",     "add"};
}

/// It names things and never counts them, so one that is waiting its turn outlives an edit of the files.
struct Step {
    Op op = Op::wait;
    /// The character who does it. Empty for the player.
    std::string who;
    /// The element or the room that it is done to.
    std::string id;
    /// The line, the new state, the pose or the origin.
    std::string text;
    /// The state that it must be in for `set_state` to change it.
    std::string old;
    std::vector<float> numbers;
    SourceLine spot;

    float number(std::size_t index) const { return index < numbers.size() ? numbers[index] : 0; }

    TICKYARD_FIELDS(op, who, id, text, old, numbers)
};

using Steps = std::vector<Step>;

/// No coordinate, time or amount is further from 0.
inline constexpr float largest_number = 1e6f;

} // namespace tickyard::adventure
