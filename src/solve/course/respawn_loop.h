// A respawn is a way out of a dead end, unless a script has made the spawn itself deadly.
#pragma once

#include "solve/course/bot.h"

namespace tickyard::solve {

/// He has just respawned. If he goes on doing so as he stands there, and then whichever way he runs, this gives the
/// segment of standing. Adds the ticks that it takes.
std::optional<Segment> respawn_loop_from(Bot bot, std::int64_t& ticks);

} // namespace tickyard::solve
