// Solid objects that move take the players along: those who stand on them, and those who are in the way.
#pragma once

#include "course/world.h"

namespace tickyard::course {

/// What a player stands on; nothing in the air.
std::optional<Hit> ground_under(const World& world, std::size_t player);

/// `before` is how the solids were at the start of the tick, and `ridden` is the one that he then stood on, or null.
void move_with_solids(World& world, std::size_t player, const SolidObjects& before, const SolidObject* ridden);

} // namespace tickyard::course
