#pragma once

#include "geometry/solids.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

/// A dark spot on the ground under a point. It fades with height, and tells a player where a jump will land.
void draw_contact_shadow(Scene& scene, std::uint64_t id, Vec3 feet, float radius, const Solids& solids);

} // namespace tickyard::objects
