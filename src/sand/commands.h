#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// Does a command, and says what became of it. False if it is for the scripts.
bool obey(World& world, std::size_t seat, const std::string& command, Tick& tick);

/// Whether it is the debug menu's, and not a player's or a script's.
bool is_for_debugging(std::string_view command);

} // namespace tickyard::sand
