#pragma once

#include "tickyard/core/vector.h"

#include <array>
#include <span>
#include <vector>

namespace tickyard {

/// Its top left, bottom left, bottom right and top right. Its top and its bottom are level.
using Trapezoid = std::array<Vec2, 4>;

/// What a polygon in pixels covers between y = 0 and `height`. It may be concave, and where it crosses itself the
/// even-odd rule says what is inside.
std::vector<Trapezoid> trapezoids_of(std::span<const Vec2> polygon, float height);

} // namespace tickyard
