#pragma once

#include "course/world.h"

namespace tickyard::course {

/// Carries out one of a player's commands, or refuses it and changes nothing, and says which in the tick. False if
/// it is not the course's own, and is left for its scripts.
bool run_command(World& world, std::size_t player, const std::string& command, Tick& tick);

/// Whether it is the course's to run, and not a script's.
bool is_own_command(std::string_view command);

} // namespace tickyard::course
