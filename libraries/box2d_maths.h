// Comes before Box2D's own headers, wherever those are included. The C library's versions of these functions differ
// from one system to the next, and ours do not.
#pragma once

#include "tickyard/core/maths.h"

#include <math.h>

#define sinf(angle) static_cast<float>(tickyard::portable::sin(angle))
#define cosf(angle) static_cast<float>(tickyard::portable::cos(angle))
#define atan2f(y, x) static_cast<float>(tickyard::portable::atan2(y, x))
