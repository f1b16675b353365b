// Rays, sweeps and overlaps against triangles that never move. Every machine gives the same bits.
#pragma once

#include "tickyard/geometry/triangle.h"

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tickyard {

struct Ray {
    Vec3 origin;
    /// Unit length. A zero direction hits nothing.
    Vec3 direction;
    /// A hit at exactly this distance counts, and so does one at 0.
    float length = infinity;
    /// Triangles with any of these flags are passed through.
    std::uint16_t ignore = 0;
    /// Treat every triangle as two-sided.
    bool hit_backs = false;
};

/// All points within `radius` of the segment from `a` to `b`. With equal ends it is a sphere.
struct Capsule {
    Vec3 a;
    Vec3 b;
    float radius = 0;

    Bounds bounds() const { return Bounds{min(a, b), max(a, b)}.grown(radius); }
};

inline Capsule sphere(Vec3 centre, float radius) {
    return {centre, centre, radius};
}

struct Overlap {
    /// How far the capsule must move along `normal` to be only touching.
    float depth = 0;
    /// On the triangle.
    Vec3 point;
    Vec3 normal;
    const Triangle* triangle = nullptr;
};

class CollisionMesh;

/// Copies share the triangles, so a game can hold one and still be cheap to clone. Any number of threads may ask at
/// once. Where two triangles tie, the first in the list wins.
class Obstacles {
public:
    explicit Obstacles(std::span<const Triangle> triangles);

    /// The nearest hit.
    std::optional<Hit> cast(const Ray& ray) const;

    /// The first touch on the way, never late. Triangles with any of the `ignore` flags are passed through.
    std::optional<Hit> sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore = 0) const;

    /// In the order of the triangles. Touching is not overlapping.
    std::vector<Overlap> overlaps(const Capsule& capsule) const;

private:
    std::shared_ptr<const CollisionMesh> mesh_;
};

} // namespace tickyard
