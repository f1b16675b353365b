#include "geometry/capsule.h"

#include <array>

namespace tickyard {
namespace {

/// Metres. Smaller costs iterations where a move only grazes an edge.
constexpr float touching_gap = 1e-4f;

/// A triangle seen from one end of a capsule's axis. Small numbers keep their precision far from the world's origin.
struct LocalTriangle {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    /// The normal, or its reverse for a two-sided triangle met from behind.
    Vec3 front;
};

/// The nearest approach of an axis to a triangle.
struct Gap {
    /// Negative where the axis passes through the triangle: how far its lower end is behind.
    float distance;
    Vec3 point;
    Vec3 normal;
};

/// Which side the capsule is on, and how far its axis is from the plane. Nothing if the triangle does not exist for it.
struct Side {
    Vec3 front;
    float height;
};

std::optional<Side> side_of(const Capsule& capsule, const Triangle& triangle) {
    const float a = triangle.height_of(capsule.a);
    const float b = triangle.height_of(capsule.b);
    if (triangle.two_sided() && a + b < 0) {
        return Side{-triangle.normal, -std::max(a, b)};
    }
    if (std::max(a, b) < 0 || triangle.normal == Vec3{}) {
        return std::nullopt;
    }
    return Side{triangle.normal, std::min(a, b)};
}

LocalTriangle seen_from(Vec3 origin, const Triangle& triangle, Vec3 front) {
    return {{triangle.a - origin, triangle.b - origin, triangle.c - origin}, triangle.normal, front};
}

/// Whether a point lies over the triangle.
bool covers(const LocalTriangle& triangle, Vec3 point) {
    const auto& [a, b, c] = triangle.corners;
    const auto inside = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, point - from), triangle.normal) >= 0; };
    return inside(a, b) && inside(b, c) && inside(c, a);
}

Gap gap_between(Vec3 start, Vec3 axis, const LocalTriangle& triangle) {
    const float start_height = dot(start - triangle.corners[0], triangle.front);
    const float end_height = start_height + dot(axis, triangle.front);

    // The face can only be nearest at the point of the axis that is nearest its plane.
    if ((start_height < 0) != (end_height < 0)) {
        const Vec3 crossing = start + axis * (start_height / (start_height - end_height));
        if (covers(triangle, crossing)) {
            return {std::min(start_height, end_height), crossing, triangle.front};
        }
    } else {
        const bool use_start = std::abs(start_height) <= std::abs(end_height);
        const Vec3 end = use_start ? start : start + axis;
        const float height = use_start ? start_height : end_height;
        if (covers(triangle, end)) {
            return {std::abs(height), end - triangle.front * height, height < 0 ? -triangle.front : triangle.front};
        }
    }

    PointPair nearest{};
    float least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const PointPair pair = nearest_points(start, axis, triangle.corners[i], triangle.corners[i == 2 ? 0 : i + 1]);
        const float squared = length_squared(pair.on_axis - pair.on_edge);
        if (squared < least) {
            least = squared;
            nearest = pair;
        }
    }
    const float distance = std::sqrt(least);
    return {distance, nearest.on_edge,
            distance > 1e-6f ? (nearest.on_axis - nearest.on_edge) / distance : triangle.front};
}

} // namespace

Vec3 nearest_on_segment(Vec3 point, Vec3 from, Vec3 to) {
    const Vec3 edge = to - from;
    const float along = dot(point - from, edge);
    if (along <= 0) {
        return from;
    }
    const float squared = length_squared(edge);
    return along >= squared ? to : from + edge * (along / squared);
}

PointPair nearest_points(Vec3 start, Vec3 axis, Vec3 from, Vec3 to) {
    const Vec3 edge = to - from;
    const Vec3 across = cross(axis, edge);
    const float axis_squared = length_squared(axis);
    if (axis_squared == 0) {
        return {start, nearest_on_segment(start, from, to)};
    }
    // The nearest point of the endless lines, or any point if they are parallel; then clamp to each segment in turn.
    const float skew = length_squared(across);
    const bool parallel = skew <= 1e-12f * axis_squared * length_squared(edge);
    const float along = parallel ? 0 : std::clamp(dot(cross(from - start, edge), across) / skew, 0.0f, 1.0f);
    const Vec3 on_edge = nearest_on_segment(start + axis * along, from, to);
    return {start + axis * std::clamp(dot(on_edge - start, axis) / axis_squared, 0.0f, 1.0f), on_edge};
}

Vec3 nearest_on_triangle(Vec3 point, const Triangle& triangle) {
    return gap_between({}, {}, seen_from(point, triangle, triangle.normal)).point + point;
}

std::optional<Overlap> overlap(const Capsule& capsule, const Triangle& triangle) {
    const std::optional<Side> side = side_of(capsule, triangle);
    if (!side || side->height >= capsule.radius || !capsule.bounds().overlaps(triangle.bounds())) {
        return std::nullopt;
    }
    const Gap gap = gap_between({}, capsule.b - capsule.a, seen_from(capsule.a, triangle, side->front));
    if (gap.distance >= capsule.radius) {
        return std::nullopt;
    }
    return Overlap{capsule.radius - gap.distance, gap.point + capsule.a, gap.normal, &triangle};
}

std::optional<Hit> sweep(const Capsule& capsule, Vec3 move, const Triangle& triangle, float limit) {
    const std::optional<Side> side = side_of(capsule, triangle);
    if (!side) {
        return std::nullopt;
    }

    float at = 0;
    if (const float clearance = side->height - capsule.radius; clearance > touching_gap) {
        const float closing = -dot(move, side->front);
        if (closing * limit < clearance - touching_gap) {
            return std::nullopt;
        }
        at = (clearance - touching_gap / 2) / closing;
    }
    Bounds swept = capsule.bounds().grown(2 * touching_gap);
    swept.add(Bounds{swept.low + move, swept.high + move});
    if (!swept.overlaps(triangle.bounds())) {
        return std::nullopt;
    }

    // The distance between convex shapes is a convex function of the fraction, so Newton's method never passes the
    // first touch, and once the distance stops falling there is none.
    const LocalTriangle local = seen_from(capsule.a, triangle, side->front);
    const float least_closing = least_approach * length(move);
    for (int tries_left = 32; at <= limit; --tries_left) {
        const Gap gap = gap_between(move * at, capsule.b - capsule.a, local);
        const float closing = -dot(move, gap.normal);
        if (closing <= least_closing) {
            return std::nullopt;
        }
        const float clearance = gap.distance - capsule.radius;
        if (clearance <= touching_gap || tries_left == 0) {
            return Hit{at, gap.point + capsule.a, gap.normal, &triangle};
        }
        at += (clearance - touching_gap / 2) / closing;
    }
    return std::nullopt;
}

} // namespace tickyard
