// The modern profile: speed follows the stick, and a whole capsule does the colliding.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

WalkerShape walker_shape(const Tuning& tuning);

void move_modern(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
