// The four climbs, which both profiles share: over a fence or onto a wall, each tall or short.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// Above the feet, m.
inline constexpr float highest_short_climb = 1.7f;
inline constexpr float highest_climb = 2.91f;

bool is_climbable(const Triangle& triangle);

/// A running body reaches further.
bool is_running(const Body& body, const Tuning& tuning);

/// The level rays that look for something to climb: the low one, the high one, and the one that a fence must be under.
std::array<Ray, 3> climbing_rays(Vec3 feet, Vec3 direction, bool running);

/// Starts a climb if there is one within reach along the stick.
bool try_climb(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids);

/// One tick of a body that is climbing.
void continue_climb(Body& body, const Tuning& tuning);

} // namespace tickyard::course
