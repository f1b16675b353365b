#pragma once

#include "course/view/figure.h"

namespace tickyard::course {

using objects::Posture;

struct PoseKey {
    float at;
    Posture pose;
};

/// Eases from each to the next. There are at least two, in order, and two may be at one time.
Posture through(std::initializer_list<PoseKey> keys, float at);

/// `seconds` drives breathing. `scale` is the person's height over 1.8 m.
Posture pose_of(const Body& body, const Figure& figure, float seconds, float scale);

} // namespace tickyard::course
