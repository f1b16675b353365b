#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// Joins, moves, hurts and revives them.
void move_players(World& world, std::span<const Input> inputs, Tick& tick);

} // namespace tickyard::sand
