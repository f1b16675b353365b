#pragma once

#include "objects/paths/crowds.h"

namespace tickyard::objects {

/// Steers for `locomotion.goal`, if it has one, and returns the velocity that it then has.
Vector steer(const Mover& mover, Vector velocity, Crowds& crowds);

} // namespace tickyard::objects
