// From a brush's planes to its faces.
#pragma once

#include "formats/quake_map.h"

#include <array>
#include <span>

namespace tickyard::quake {

using Point = std::array<double, 3>;

/// One line of a brush.
struct Side {
    /// Clockwise from outside.
    std::array<Point, 3> points{};
    std::string texture;
    /// The ways across and down the texture. The standard format leaves them to the way that the side faces.
    std::optional<std::array<Point, 2>> axes;
    std::array<double, 2> offset{};
    double rotation = 0;
    std::array<double, 2> scale{1, 1};
};

/// The farthest that a brush may reach from the origin.
inline constexpr double farthest_unit = 1e6;

/// Nothing if the sides do not close round a solid.
std::optional<Brush> brush_of(std::span<const Side> sides);

} // namespace tickyard::quake
