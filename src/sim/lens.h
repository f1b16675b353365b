#pragma once

#include "tickyard/sim/scene.h"

#include <optional>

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

    /// Points of the picture run from (0, 0) at its top left to (1, 1).
    Vec3 direction_through(Vec2 point) const;

    /// Nothing if it is behind the camera.
    std::optional<Vec2> project(Vec3 point) const;

    /// Whether any of a box might be in the picture and nearer than `far`.
    bool sees(const Bounds& box, float far) const;
};

} // namespace tickyard
