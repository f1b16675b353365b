// Comes before Bullet's own headers, wherever those are included. The C library's versions of these functions differ
// from one system to the next, and ours do not. The parts of Bullet that a tick runs call no others.
#pragma once

#include "tickyard/core/maths.h"

#include <math.h>

#define sinf(angle) static_cast<float>(tickyard::portable::sin(angle))
#define cosf(angle) static_cast<float>(tickyard::portable::cos(angle))
#define atan2f(y, x) static_cast<float>(tickyard::portable::atan2(y, x))
#define powf(base, exponent) static_cast<float>(tickyard::portable::pow(base, exponent))
