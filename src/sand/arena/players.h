#pragma once

#include "sand/arena/shots.h"

namespace tickyard::sand {

/// Joins, moves, arms, hurts and revives them.
void move_players(World& world, std::span<const Input> inputs, ShotSystem& shots, Tick& tick);

/// At the end of a tick: on to the next level if someone is at an exit, or back to this one's start if all are dead.
void follow_progress(World& world, Tick& tick);

} // namespace tickyard::sand
