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

    /// The screen, in real pixels; and in a flat game, where its picture is on that.
    Vec2 screen;
    Vec2 picture_corner;
    Vec2 picture_size;
    Vec2 pointer_origin;
    /// Real pixels to one of the picture's, and to one of the world's. Zero in 3D.
    float picture_scale = 0;
    float world_scale = 0;

    Lens(const Camera& camera, Vec2 screen_size);

    bool is_flat() const { return picture_scale > 0; }

    /// Where a flat world's origin is, in real pixels.
    Vec2 world_corner() const;

    /// A point of the screen in the units of `Pointer`.
    Vec2 pointer_at(Vec2 point) const;

    /// Points of the picture run from (0, 0) at its top left to (1, 1).
    Vec3 direction_through(Vec2 point) const;
    Vec3 origin_through(Vec2 point) const;

    /// Nothing if it is behind the camera.
    std::optional<Vec2> project(Vec3 point) const;

    /// Whether any of a box might be in the picture and nearer than `far`.
    bool sees(const Bounds& box, float far) const;
};

} // namespace tickyard
