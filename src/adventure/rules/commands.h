#pragma once

#include "adventure/world.h"
#include "tickyard/sim/game.h"

namespace tickyard::adventure {

/// Starts what a command asks for. The reason for a refusal says what was possible.
Outcome obey(World& world, const std::string& command);

} // namespace tickyard::adventure
