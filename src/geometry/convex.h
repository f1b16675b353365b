// Boxes, spheres, capsules and meshes, turned any way.
#pragma once

#include "geometry/capsule.h"

#include <array>
#include <vector>

namespace tickyard {

class CollisionMesh;

/// A position and a rotation. `outer * inner` is where something local to `outer` ends up.
struct Pose {
    Vec3 position;
    Rotation rotation;
};

constexpr Vec3 operator*(const Pose& pose, Vec3 point) {
    return pose.position + pose.rotation * point;
}

constexpr Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer * inner.position, outer.rotation * inner.rotation};
}

constexpr Pose inverse(const Pose& pose) {
    const Rotation back{-pose.rotation.v, pose.rotation.w};
    return {back * -pose.position, back};
}

/// Either a box, or all points within `radius` of a segment along the third axis: a capsule, or with no length a
/// sphere.
struct Convex {
    Vec3 centre;
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, up}};
    /// Its half extents along each axis, without the radius.
    Vec3 half;
    float radius = 0;
    /// If it has one, the box only bounds it. See mesh_shape.h.
    const CollisionMesh* mesh = nullptr;

    bool operator==(const Convex&) const = default;

    bool is_round() const { return radius > 0; }

    /// It must be round.
    Capsule capsule() const { return {centre - axes[2] * half.z, centre + axes[2] * half.z, radius}; }

    /// Turns a direction from the world's axes into the shape's own, and back.
    Vec3 to_local(Vec3 way) const { return {dot(way, axes[0]), dot(way, axes[1]), dot(way, axes[2])}; }
    Vec3 to_world(Vec3 way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }

    /// How far it reaches from its centre along a unit direction.
    float reach(Vec3 direction) const { return dot(absolute(to_local(direction)), half) + radius; }

    Bounds bounds() const {
        const Vec3 extent = absolute(axes[0]) * half.x + absolute(axes[1]) * half.y + absolute(axes[2]) * half.z;
        return Bounds{centre - extent, centre + extent}.grown(radius);
    }

    Convex moved(Vec3 by) const { return {centre + by, axes, half, radius, mesh}; }
};

constexpr std::array<Vec3, 3> axes_of(Rotation turn) {
    const auto [x, y, z] = turn.v;
    const float w = turn.w;
    return {{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
             {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
             {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}}};
}

inline Convex box_at(const Pose& pose, Vec3 half) {
    return {pose.position, axes_of(pose.rotation), half};
}

inline Convex sphere_at(Vec3 centre, float radius) {
    return {.centre = centre, .radius = radius};
}

/// `half_height` is from the centre to the centre of either cap.
inline Convex capsule_at(const Pose& pose, float radius, float half_height) {
    return {pose.position, axes_of(pose.rotation), up * half_height, radius};
}

/// The point itself if it is inside.
Vec3 nearest_in(const Convex& shape, Vec3 point);

/// Adds its surface, facing outwards. A round one gets facets that lie just inside it.
void add_triangles(const Convex& shape, std::uint32_t number, std::uint16_t flags, std::vector<Triangle>& triangles);

} // namespace tickyard
