#include "geometry/ray.h"

namespace tickyard {

std::optional<float> intersect(const Ray& ray, const Triangle& triangle) {
    const float facing = dot(triangle.normal, ray.direction);
    const bool visible = facing < 0 || (facing > 0 && (ray.hit_backs || triangle.two_sided()));
    if (!visible || (triangle.flags & ray.ignore) != 0) {
        return std::nullopt;
    }

    const RayShear shear(ray.direction);
    const auto sheared = [&](Vec3 corner) {
        const Vec3 offset = corner - ray.origin;
        return Vec2{offset[shear.x] - shear.x_per_z * offset[shear.z],
                    offset[shear.y] - shear.y_per_z * offset[shear.z]};
    };
    const Vec2 a = sheared(triangle.a);
    const Vec2 b = sheared(triangle.b);
    const Vec2 c = sheared(triangle.c);
    const float u = b.x * c.y - b.y * c.x;
    const float v = c.x * a.y - c.y * a.x;
    const float w = a.x * b.y - a.y * b.x;
    if (std::min({u, v, w}) < 0 && std::max({u, v, w}) > 0) {
        return std::nullopt;
    }

    // From the plane and not from u, v and w: that is exact for a level floor, however large.
    const float distance = dot(triangle.normal, triangle.a - ray.origin) / facing;
    return distance >= 0 && distance <= ray.length ? std::optional(distance + 0.0f) : std::nullopt;
}

} // namespace tickyard
