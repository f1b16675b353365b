// How two shapes overlap. Touching, to within rounding, is not overlapping.
#pragma once

#include "geometry/convex.h"

namespace tickyard {

/// The shortest way apart: the second shape must move `depth` along `normal`.
struct Contact {
    Vec3 normal;
    /// If it is negative they are that far apart.
    float depth = 0;
};

/// Where several ways are equally short, the one nearest to +z wins: concentric spheres and equal boxes part along it.
std::optional<Contact> contact(const Convex& a, const Convex& b);

std::optional<Contact> contact(const Triangle& triangle, const Convex& shape);

/// The same whether they overlap or not, where at least one of them is round.
Contact round_contact(const Convex& a, const Convex& b);

/// The depth up to which two shapes only touch. It grows with their size and their distance from the origin, as
/// rounding does.
inline float touching_depth(const Convex& a, const Convex& b) {
    return 1e-6f + 2e-7f * dot(absolute(a.centre) + a.half + b.half, {1, 1, 1}) + 2e-7f * (a.radius + b.radius);
}

} // namespace tickyard
