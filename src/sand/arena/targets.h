// The objects of a level's scripts, as shots and blasts meet them.
#pragma once

#include "geometry/collider_set.h"
#include "sand/world.h"

namespace tickyard::sand {

/// Those whose collider is solid, or that have a component with `on_shot`, as they are now.
ColliderSet list_targets(const World& world);

bool is_solid(const Collider& target);
bool has_on_shot(const Collider& target);

/// Adds to the velocity of an object's rigid body, in cells a tick. For any other object it does nothing.
void kick_target(World& world, const Collider& target, Vec2 kick);

/// Keeps it for the scripts, if anything there would hear of it.
void report(World& world, ShotHit hit);

} // namespace tickyard::sand
