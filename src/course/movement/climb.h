// The four climbs, which both profiles share: over a fence or onto a wall, each tall or short.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

bool is_climbable(const Triangle& triangle);

/// Starts a climb if there is one within reach along the stick. A running body reaches further.
bool try_climb(Body& body, const Intent& intent, bool running, const Tuning& tuning, const Solids& solids);

/// One tick of a body that is climbing.
void continue_climb(Body& body, const Tuning& tuning);

} // namespace tickyard::course
