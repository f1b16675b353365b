// The separating axis theorem: two convex polyhedra are apart if and only if their projections are apart on a face's
// normal, or on the cross product of an edge from each.
#pragma once

#include "geometry/convex.h"

#include <span>

namespace tickyard {

/// Edges whose cross product is shorter than the root of this are parallel, and give no axis of their own.
inline constexpr float least_axis_squared = 1e-6f;

/// What a shape covers of an axis.
struct Extent {
    float low;
    float high;
};

/// Both are measured from `origin`, which keeps the numbers small.
inline Extent extent_on(Vec3 axis, const Convex& shape, Vec3 origin) {
    const float middle = dot(shape.centre - origin, axis);
    const float reach = shape.reach(axis);
    return {middle - reach, middle + reach};
}

inline Extent extent_on(Vec3 axis, const Triangle& triangle, Vec3 origin) {
    const auto [low, high] =
        std::minmax({dot(triangle.a - origin, axis), dot(triangle.b - origin, axis), dot(triangle.c - origin, axis)});
    return {low, high};
}

/// Faces come before edges. It stops, and returns false, when `visit` does.
template <class Visit>
bool for_each_axis(const Convex& box, std::span<const Vec3> normals, std::span<const Vec3> edges, Visit&& visit) {
    if (!std::ranges::all_of(normals, visit) || !std::ranges::all_of(box.axes, visit)) {
        return false;
    }
    for (const Vec3 own : box.axes) {
        for (const Vec3 edge : edges) {
            const Vec3 axis = cross(own, edge);
            if (length_squared(axis) > least_axis_squared && !visit(normalised(axis))) {
                return false;
            }
        }
    }
    return true;
}

template <class Visit>
bool for_each_axis(const Convex& box, const Convex& other, Visit&& visit) {
    return for_each_axis(box, other.axes, other.axes, visit);
}

template <class Visit>
bool for_each_axis(const Convex& box, const Triangle& triangle, Visit&& visit) {
    const std::array edges{normalised(triangle.b - triangle.a), normalised(triangle.c - triangle.b),
                           normalised(triangle.a - triangle.c)};
    return for_each_axis(box, std::span(&triangle.normal, 1), edges, visit);
}

} // namespace tickyard
