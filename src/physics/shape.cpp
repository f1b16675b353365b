#include "physics/shape.h"

namespace tickyard::physics {
namespace {

float height_over(const Shape& shape, const Hull::Face& face, Vec3 point) {
    return dot(point - placed_point(shape, face.corners.front()), placed_normal(shape, face.normal));
}

bool triangle_covers(const std::array<Vec3, 4>& corners, Vec3 point, float tolerance) {
    const Vec3 normal = corners[3];
    bool inside = std::abs(dot(point - corners[0], normal)) <= tolerance;
    for (std::size_t side = 0; side < 3 && inside; ++side) {
        inside =
            dot(point - corners[side], normalised(cross(corners[(side + 1) % 3] - corners[side], normal))) <= tolerance;
    }
    return inside;
}

} // namespace

Shape triangle_shape(const Triangle& triangle) {
    return {.kind = Shape::Kind::triangle, .corners = {triangle.a, triangle.b, triangle.c, triangle.normal}};
}

Convex placed(const Pose& pose, const Convex& frame) {
    const Convex turn = box_at(pose, {});
    return {pose.position + turn.to_world(frame.centre),
            {turn.to_world(frame.axes[0]), turn.to_world(frame.axes[1]), turn.to_world(frame.axes[2])},
            frame.half,
            frame.radius};
}

Shape placed(const Pose& pose, Shape shape) {
    if (shape.kind == Shape::Kind::triangle) {
        const auto [a, b, c, normal] = shape.corners;
        shape.corners = {pose * a, pose * b, pose * c, pose.rotation * normal};
    } else {
        shape.frame = placed(pose, shape.frame);
    }
    return shape;
}

Bounds bounds_of(const Shape& shape) {
    return shape.kind == Shape::Kind::triangle ? Triangle{shape.corners[0], shape.corners[1], shape.corners[2]}.bounds()
                                               : shape.frame.bounds();
}

Vec3 placed_normal(const Shape& shape, Vec3 normal) {
    const Vec3 half = shape.frame.half;
    return normalised(shape.frame.to_world({normal.x / half.x, normal.y / half.y, normal.z / half.z}));
}

bool covers(const Shape& shape, Vec3 point, float tolerance) {
    const Convex& frame = shape.frame;
    switch (shape.kind) {
    case Shape::Kind::box:
    case Shape::Kind::round:
        return length(nearest_in(frame, point) - point) <= tolerance;
    case Shape::Kind::cylinder: {
        const Vec3 local = frame.to_local(point - frame.centre);
        return length(level(local)) <= frame.half.x + tolerance && std::abs(local.z) <= frame.half.z + tolerance;
    }
    case Shape::Kind::hull:
        return std::ranges::all_of(
            shape.hull->faces, [&](const Hull::Face& face) { return height_over(shape, face, point) <= tolerance; });
    case Shape::Kind::triangle:
        return triangle_covers(shape.corners, point, tolerance);
    default:
        return false;
    }
}

Convex inner_sphere(const Shape& shape, bool flat) {
    const Convex& frame = shape.frame;
    if (shape.kind != Shape::Kind::hull) {
        const float least = std::min({frame.half.x, frame.half.y, flat ? infinity : frame.half.z});
        return sphere_at(frame.centre, frame.is_round() ? frame.radius : least);
    }
    Vec3 sum;
    for (const Vec3 point : shape.hull->points) {
        sum += point;
    }
    Convex sphere = sphere_at(placed_point(shape, sum / static_cast<float>(shape.hull->points.size())), infinity);
    for (const Hull::Face& face : shape.hull->faces) {
        sphere.radius = std::min(sphere.radius, std::max(-height_over(shape, face, sphere.centre), 0.0f));
    }
    return sphere;
}

} // namespace tickyard::physics
