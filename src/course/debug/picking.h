#pragma once

#include "course/layout/layout.h"
#include "sim/inspectable.h"

namespace tickyard::course {

/// The first shape along a ray, solid or not. The point snaps to a corner or an edge of the face that is near it on
/// the screen, so that a ruler measures a gap exactly.
std::optional<Pick> pick_shape(Vec3 origin, Vec3 direction, const Layout& layout, std::span<const Shape> props = {});

} // namespace tickyard::course
