// What starts actions with no click: timers and regions.
#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// Starts the steps in a thread that is named after their source, unless those from last time are still running.
void start_behind(World& world, const std::string& source, const Steps& steps);

/// Counts a tick on each timer that is running, and starts those that are due.
void run_timers(World& world);

/// The ids of this room's regions that are working and hold the point.
std::vector<std::string> regions_at(const World& world, Vec2 point);

/// Starts the steps of each region that the player has entered or left on the way from there.
void notice_regions(World& world, Vec2 from);

} // namespace tickyard::adventure
