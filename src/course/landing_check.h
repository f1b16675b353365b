#pragma once

#include "course/layout/layout.h"
#include "geometry/collision_mesh.h"

namespace tickyard::course {

/// Warns where stairs or a ramp end at a face that stops a classic body short of the landing. It walks the real mover
/// up the last stretch of each, so it cannot disagree with play.
void check_landings(const Layout& layout, const CollisionMesh& mesh, Diagnostics& diagnostics);

} // namespace tickyard::course
