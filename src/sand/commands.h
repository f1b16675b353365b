#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// Does a command, and says what became of it. False if it is for the scripts.
bool obey(World& world, std::size_t seat, const std::string& command, Tick& tick);

} // namespace tickyard::sand
