#pragma once

#include "course/view/figure.h"

namespace tickyard::course {

using objects::Posture;

/// `seconds` drives breathing. `scale` is his height over 1.8 m.
Posture pose_of(const Body& body, const Figure& figure, float seconds, float scale);

} // namespace tickyard::course
