#pragma once

#include "tickyard/geometry/queries.h"

#include <array>
#include <optional>

namespace tickyard {

/// A shear that turns a ray into the z axis, after which a triangle is hit if it covers (0, 0). Two triangles compute
/// the same number, negated, for the edge they share, so no ray slips between them (Woop, Benthin and Wald, 2013).
struct RayShear {
    /// Which world axes play x, y and z.
    int x;
    int y;
    int z;
    float x_per_z;
    float y_per_z;

    explicit RayShear(Vec3 direction) {
        // Sums and tables, since branches on a ray's direction cannot be predicted.
        const Vec3 size = absolute(direction);
        const std::array parts{direction.x, direction.y, direction.z};
        z = 2 - (int{size.x > size.z} | int{size.y > size.z}) * (1 + int{size.x > size.y});
        x = (z + 1) % 3;
        y = (z + 2) % 3;
        x_per_z = parts[x] / parts[z];
        y_per_z = parts[y] / parts[z];
    }
};

/// The distance to one triangle. The tree's vector code does exactly this arithmetic, eight triangles at a time.
std::optional<float> intersect(const Ray& ray, const Triangle& triangle);

inline Hit hit_of(const Ray& ray, const Triangle& triangle, float distance) {
    const bool front = dot(ray.direction, triangle.normal) < 0;
    return {distance, ray.origin + ray.direction * distance, front ? triangle.normal : -triangle.normal, &triangle};
}

} // namespace tickyard
