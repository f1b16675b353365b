#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// A camera and the shape of its picture: what it can see, and where.
struct Lens {
    Vec3 position;
    Vec3 right;
    Vec3 top;
    Vec3 forward;
    /// Half the picture's width and height, one metre ahead.
    Vec2 half_size;

    /// `aspect` is width over height.
    Lens(const Camera& camera, float aspect);

    /// Whether any of a box might be in the picture and nearer than `far`.
    bool sees(const Bounds& box, float far) const;
};

} // namespace tickyard
