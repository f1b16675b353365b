// What a sand level and the rigid bodies of its scripts' objects do to each other.
#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// Fills `World::obstacles`, for the level's own move.
void list_obstacles(World& world, const objects::Store& store);

/// Afterwards, throws the bodies that blasts have reached, and empties that list.
void pass_on_kicks(World& world, objects::ScriptContext& context);

} // namespace tickyard::sand
