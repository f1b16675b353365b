#pragma once

#include "tickyard/core/vector.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

inline constexpr int most_players = 4;

/// The order is part of stored files: add at the end only.
enum class Button : std::uint8_t {
    cross,
    circle,
    square,
    triangle,
    l1,
    r1,
    l2,
    r2,
    l3,
    r3,
    start,
    select,
    pad_up,
    pad_down,
    pad_left,
    pad_right
};

constexpr std::array<std::string_view, 16> names_of(Button /*unused*/) {
    return {"cross", "circle", "square", "triangle", "l1", "r1",   "l2",   "r2",
            "l3",    "r3",     "start",  "select",   "up", "down", "left", "right"};
}

/// In any case. `a`, `b`, `x` and `y` are other names for the first four.
std::optional<Button> button_named(std::string_view name);

/// A set of buttons.
struct Buttons {
    std::uint16_t bits = 0;

    constexpr bool has(Button button) const { return (bits >> static_cast<int>(button) & 1) != 0; }
    constexpr void set(Button button, bool held = true) {
        const unsigned bit = 1U << static_cast<int>(button);
        bits = static_cast<std::uint16_t>(held ? bits | bit : bits & ~bit);
    }
    constexpr Buttons with(Buttons other) const { return {static_cast<std::uint16_t>(bits | other.bits)}; }
    constexpr Buttons without(Buttons other) const { return {static_cast<std::uint16_t>(bits & ~other.bits)}; }

    bool operator==(const Buttons&) const = default;

    static void fields(auto& self, auto&& field) { field("bits", self.bits); }
};

/// Percent, -100..100, right and up positive: the unit of scripts, so that any play can be written down as one.
struct Stick {
    std::int8_t x = 0;
    std::int8_t y = 0;

    bool operator==(const Stick&) const = default;

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// Mouse movement within one tick, in hundredths of a degree, right and up positive.
struct Look {
    static constexpr float degrees_per_unit = 0.01f;

    std::int16_t x = 0;
    std::int16_t y = 0;

    bool operator==(const Look&) const = default;

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// Where the mouse is, in eighths of a unit from the top left. The unit is a flat game's pixel; in 3D the picture is
/// 720 high, with 640 at its middle.
struct Pointer {
    static constexpr float steps_a_unit = 8;

    std::int16_t x = 0;
    std::int16_t y = 0;

    static Pointer at(Vec2 units) {
        const auto steps = [](float unit) {
            return static_cast<std::int16_t>(std::lround(std::clamp(unit, -4000.0f, 4000.0f) * steps_a_unit));
        };
        return {steps(units.x), steps(units.y)};
    }
    Vec2 units() const { return Vec2{static_cast<float>(x), static_cast<float>(y)} * (1 / steps_a_unit); }

    bool operator==(const Pointer&) const = default;

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

/// All that one player does in one tick, whether it comes from a pad, a keyboard, a script or the network.
struct Input {
    bool present = true;
    Buttons buttons;
    Stick left;
    Stick right;
    Look look;
    /// Short discrete requests, such as `teleport start`. The game says what became of each.
    std::vector<std::string> commands;
    std::optional<Pointer> pointer;
    /// The names of the game's own actions that are held, in order and each once.
    std::vector<std::string> actions;
    /// What was typed in this tick, in UTF-8.
    std::string text;
    /// The notches that the mouse wheel turned in this tick. Away from the player is positive.
    std::int8_t wheel = 0;

    bool holds(std::string_view action) const { return std::ranges::binary_search(actions, action); }
    void set_action(std::string_view action, bool held = true);

    bool operator==(const Input&) const = default;

    static void fields(auto& self, auto&& field) {
        field("present", self.present);
        field("buttons", self.buttons);
        field("left", self.left);
        field("right", self.right);
        field("look", self.look);
        field("commands", self.commands);
        field("pointer", self.pointer);
        field("actions", self.actions);
        field("text", self.text);
        field("wheel", self.wheel);
    }
};

/// One line of a game's help. The game says what a control does; the host knows which keys stand for it.
struct Control {
    enum class Kind : std::uint8_t { left_stick, right_stick, button, action };

    Kind kind = Kind::button;
    Button button = Button::cross;
    /// What it does, in words.
    std::string action;
    /// For one of the game's own actions, its name.
    std::string name;

    bool is_same_as(const Control& other) const {
        return kind == other.kind && button == other.button && name == other.name;
    }
};

/// What goes on into the next tick if nothing changes. Mouse movement, typing and commands happen once.
inline Input held_part(const Input& input) {
    return {input.present, input.buttons, input.left, input.right, {}, {}, input.pointer, input.actions};
}

} // namespace tickyard
