#pragma once

#include "geometry/convex.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {

inline Vec3 random_point(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

inline Vec3 random_direction(Random& random) {
    return normalised(random_point(random, 1));
}

inline Rotation random_turn(Random& random) {
    const Vec3 axis = random_direction(random);
    return rotation_about(axis, random.between(0, 360));
}

/// A box, a sphere or a capsule, turned any way, within `reach` of the origin.
inline Convex random_shape(Random& random, float reach) {
    const Pose pose{random_point(random, reach), random_turn(random)};
    const Vec3 size{random.between(0.2f, 1), random.between(0.2f, 1), random.between(0.2f, 1)};
    const int kind = random.whole(0, 2);
    return kind == 0 ? box_at(pose, size) : capsule_at(pose, size.x, kind == 1 ? size.z : 0);
}

} // namespace tickyard::testing
