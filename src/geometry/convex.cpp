#include "geometry/convex.h"

#include "geometry/mesh_shape.h"
#include "tickyard/core/maths.h"

namespace tickyard {

Vec3 nearest_in(const Convex& shape, Vec3 point) {
    const Vec3 core =
        shape.centre + shape.to_world(min(max(shape.to_local(point - shape.centre), -shape.half), shape.half));
    return shape.is_round() ? approach(core, point, shape.radius) : core;
}

void add_triangles(const Convex& shape, std::uint32_t number, std::uint16_t flags, std::vector<Triangle>& triangles) {
    if (shape.mesh != nullptr) {
        for (const Triangle& own : shape.mesh->triangles()) {
            Triangle& placed = triangles.emplace_back(placed_triangle(shape, own));
            placed.shape = number;
            placed.flags |= flags;
        }
        return;
    }
    const auto add_quad = [&](std::array<Vec3, 4> corners) {
        for (Vec3& corner : corners) {
            corner = shape.centre + shape.to_world(corner);
        }
        for (const std::size_t last : {2U, 3U}) {
            const Triangle triangle = make_triangle(corners[0], corners[last - 1], corners[last], number, flags);
            if (triangle.normal != Vec3{}) {
                triangles.push_back(triangle);
            }
        }
    };
    if (!shape.is_round()) {
        const std::array<Vec3, 3> halves{{{shape.half.x, 0, 0}, {0, shape.half.y, 0}, {0, 0, shape.half.z}}};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const float side : {-1.0f, 1.0f}) {
                const Vec3 out = halves[axis] * side;
                const Vec3 across = halves[(axis + 1) % 3] * side;
                const Vec3 along = halves[(axis + 2) % 3];
                add_quad({out - across - along, out + across - along, out + across + along, out - across + along});
            }
        }
        return;
    }

    constexpr int segments = 12;
    constexpr std::array<float, 8> pitches{-90, -60, -30, 0, 0, 30, 60, 90};
    const auto point = [&](std::size_t ring, int segment) {
        const float end = ring < pitches.size() / 2 ? -shape.half.z : shape.half.z;
        return direction_of(360.0f / segments * static_cast<float>(segment), pitches[ring]) * shape.radius + up * end;
    };
    for (std::size_t ring = 0; ring + 1 < pitches.size(); ++ring) {
        for (int segment = 0; segment < segments; ++segment) {
            add_quad({point(ring, segment), point(ring, segment + 1), point(ring + 1, segment + 1),
                      point(ring + 1, segment)});
        }
    }
}

} // namespace tickyard
