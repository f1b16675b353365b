// A respawn is a way out of a dead end, unless a script has made the spawn itself deadly.
#pragma once

#include "solve/course/pilot.h"

namespace tickyard::solve {

/// He has just respawned. If he goes on doing so as he stands there, and then whichever way he runs, this gives the
/// leg of standing. Adds the ticks that it takes.
std::optional<Leg> respawn_loop_from(Pilot pilot, std::int64_t& ticks);

} // namespace tickyard::solve
