#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// Sets off those in `World::blasts`: on atoms, bodies, objects and characters.
void set_off_blasts(World& world, Tick& tick);

} // namespace tickyard::sand
