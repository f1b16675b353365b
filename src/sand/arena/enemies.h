#pragma once

#include "sand/arena/shots.h"

namespace tickyard::sand {

/// Each waits until it sees a player or is hurt. Then it chases, with a player's own body and abilities.
void move_enemies(World& world, ShotSystem& shots, Tick& tick);

} // namespace tickyard::sand
