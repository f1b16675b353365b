#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"
#include "objects/figure/posture.h"

namespace tickyard::course {

using objects::Figure;

/// One tick, in which the body went from `before` to `after`.
void animate(Figure& figure, const Body& before, const Body& after, const Tuning& tuning);

/// Where the feet are drawn, and where the camera takes them to be.
inline Vec3 drawn_feet(const Figure& figure, const Body& body) {
    return body.visible_feet() + up * figure.lag;
}

} // namespace tickyard::course
