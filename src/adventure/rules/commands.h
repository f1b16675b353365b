#pragma once

#include "adventure/world.h"
#include "tickyard/sim/game.h"

namespace tickyard::adventure {

/// Starts what a command asks for. The reason for a refusal says what was possible.
Outcome obey(World& world, const std::string& command);

/// Whether it is one of those that put a test where it needs to be.
bool is_for_debugging(std::string_view command);

} // namespace tickyard::adventure
