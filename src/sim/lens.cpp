#include "sim/lens.h"

#include "tickyard/core/maths.h"

#include <array>

namespace tickyard {

Lens::Lens(const Camera& camera, float aspect)
    : position(camera.position), right(direction_of(camera.heading - 90)),
      top(direction_of(camera.heading, camera.pitch + 90)), forward(direction_of(camera.heading, camera.pitch)) {
    const SinCos half = sin_cos(camera.field_of_view / 2);
    half_size = Vec2{aspect, 1} * (half.sin / half.cos);
}

Vec3 Lens::direction_through(Vec2 point) const {
    return normalised(forward + right * ((2 * point.x - 1) * half_size.x) + top * ((1 - 2 * point.y) * half_size.y));
}

std::optional<Vec2> Lens::project(Vec3 point) const {
    const Vec3 offset = point - position;
    const float ahead = dot(offset, forward);
    if (ahead < 0.01f) {
        return std::nullopt;
    }
    return Vec2{0.5f + dot(offset, right) / (2 * ahead * half_size.x),
                0.5f - dot(offset, top) / (2 * ahead * half_size.y)};
}

bool Lens::sees(const Bounds& box, float far) const {
    const auto furthest_along = [&](Vec3 way) {
        return dot(box.centre() - position, way) + dot(box.size() / 2, max(way, -way));
    };
    const std::array sides{forward * half_size.x + right, forward * half_size.x - right, forward * half_size.y + top,
                           forward * half_size.y - top};
    return furthest_along(-forward) > -far &&
           std::ranges::all_of(sides, [&](Vec3 inward) { return furthest_along(inward) > 0; });
}

} // namespace tickyard
