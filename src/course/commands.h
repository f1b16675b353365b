#pragma once

#include "course/world.h"

namespace tickyard::course {

/// Carries out one of a player's commands, or refuses it and changes nothing.
Outcome run_command(World& world, std::size_t player, const std::string& command);

} // namespace tickyard::course
