#pragma once

#include "formats/tile_map.h"
#include "geometry/convex.h"

namespace tickyard::objects {

/// Boxes that collide in a flat game as a polygon or a line would.
std::vector<Convex> boxes_of(const tilemap::Outline& outline);

/// An upright one.
Convex flat_box(Vec2 low, Vec2 high);

} // namespace tickyard::objects
