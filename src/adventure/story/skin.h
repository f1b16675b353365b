#pragma once

#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tickyard::adventure {

/// What is seen of a room at once. A room may be wider.
inline constexpr Vec2 room_size{1920, 1000};

/// How something looks: a picture that is cut into a grid of cells, some of which are its frames.
struct Skin {
    /// Its file. Empty if there is none yet.
    std::string picture;
    /// Whether a picture was asked for by name.
    bool named = false;
    /// It has a `grid` or is an Aseprite file, so that other skins can pick their frames from it.
    bool is_sheet = false;
    int columns = 1;
    int rows = 1;
    /// The cell of each frame, counted from 0 along the rows.
    std::vector<int> frames{0};
    /// Seconds for all of the frames.
    float duration = 1;
    /// The share of that time at which each frame ends. Empty if they all last as long.
    std::vector<float> ends;
    /// Of one frame: as written, or else as the picture has it.
    std::optional<Vec2> size;
    /// Of its placeholder, if that is not to be chosen by its name.
    std::optional<Vec3> colour;
    /// For a part of a character: from its feet, and whether it is a body that is drawn with its head.
    std::optional<Vec2> offset;
    bool has_head = false;
};

enum class Facing : std::uint8_t { right, left, up, down };

constexpr std::array<std::string_view, 4> names_of(Facing /*unused*/) {
    return {"right", "left", "up", "down"};
}

/// A character's body, head or mouth, with a skin for each way that it faces. Only the first need have a picture.
struct Part {
    std::array<Skin, names_of(Facing{}).size()> skins;

    const Skin& operator[](Facing facing) const { return skins[static_cast<std::size_t>(facing)]; }
    bool has(Facing facing = Facing::right) const { return !(*this)[facing].picture.empty(); }
};

} // namespace tickyard::adventure
