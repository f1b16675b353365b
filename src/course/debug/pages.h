#pragma once

#include "course/world.h"

namespace tickyard::course {

std::vector<DebugPage> playing_pages(const World& world, std::size_t player);

std::vector<DebugPage> flying_pages();

/// The `profile` statement that gives this tuning: only what differs from the profile's defaults.
std::string profile_line(const Tuning& tuning);

} // namespace tickyard::course
