// The convex pieces that bodies and their ground are made of.
#pragma once

#include "geometry/convex.h"
#include "physics/hull.h"

#include <memory>

namespace tickyard::physics {

struct Shape {
    enum class Kind : std::uint8_t {
        box,
        /// A sphere or a capsule.
        round,
        /// It fills `frame`, and stands along its third axis.
        cylinder,
        /// The points of `hull` run from -1 to 1 along each axis of `frame`.
        hull,
        /// Only ground in 3D. It has three `corners` and then its normal, and nothing meets it from behind.
        triangle,
        /// Only in 2D. It has four `corners`.
        quad,
        /// Only ground in 2D. It runs between the middle two `corners`, and the others are where the ground goes on.
        edge,
    };

    Kind kind = Kind::box;
    Convex frame;
    std::array<Vec3, 4> corners;
    std::shared_ptr<const Hull> hull;

    /// Its body's index.
    std::uint32_t body = 0;
    /// What its contacts call it.
    std::int64_t owner = 0;
    /// The same from one step to the next, and unlike any other shape's.
    Hash key = 0;
    /// With none, it takes that of what it touches.
    std::optional<float> friction;
    float bounce = 0;
};

Shape triangle_shape(const Triangle& triangle);

/// Where something that is local to a pose ends up.
Convex placed(const Pose& pose, const Convex& frame);
Shape placed(const Pose& pose, Shape shape);

Bounds bounds_of(const Shape& shape);

/// A point of its hull, or the normal of one of that's faces, in the shape's own place.
inline Vec3 placed_point(const Shape& shape, Vec3 point) {
    return shape.frame.centre + shape.frame.to_world(point * shape.frame.half);
}
Vec3 placed_normal(const Shape& shape, Vec3 normal);

/// Whether a point is inside it, or no further than about `tolerance` outside.
bool covers(const Shape& shape, Vec3 point, float tolerance);

/// A large sphere that is wholly inside it, or in a `flat` world a circle. Only for the kinds that have a frame.
Convex inner_sphere(const Shape& shape, bool flat);

} // namespace tickyard::physics
