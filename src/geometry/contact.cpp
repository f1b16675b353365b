#include "geometry/contact.h"

#include "geometry/mesh_shape.h"
#include "geometry/separating_axes.h"

#include <bit>

namespace tickyard {
namespace {

/// Of a direction and its reverse, the one that points up, or else along +y, or else along +x.
Vec3 upward(Vec3 way) {
    const float sign = way.z != 0 ? way.z : (way.y != 0 ? way.y : way.x);
    return sign < 0 ? -way : way;
}

/// Keeps the shallowest of the ways apart that it is offered.
class LeastPenetration {
public:
    /// `between` runs from the first shape's centre to the second's.
    LeastPenetration(Vec3 between, float tie) : between_(between), tie_(tie) {}

    void offer(Vec3 axis, float depth) {
        if (depth < best_.depth - tie_ ||
            (depth <= best_.depth + tie_ && std::abs(axis.z) > std::abs(best_.normal.z) + 1e-4f)) {
            best_ = {axis, depth};
        }
    }

    Contact result() const {
        const float along = dot(best_.normal, between_);
        return {std::abs(along) <= tie_ ? upward(best_.normal) : (along < 0 ? -best_.normal : best_.normal),
                best_.depth};
    }

private:
    Vec3 between_;
    float tie_;
    Contact best_{{}, infinity};
};

/// All 15 axes, worked out from the nine products of the boxes' axes.
std::optional<Contact> box_and_box(const Convex& a, const Convex& b, float touching) {
    const Vec3 between = b.centre - a.centre;
    const std::array<Vec3, 3> turn{b.to_local(a.axes[0]), b.to_local(a.axes[1]), b.to_local(a.axes[2])};
    const std::array<Vec3, 3> size{absolute(turn[0]), absolute(turn[1]), absolute(turn[2])};
    const Vec3 seen_by_a = a.to_local(between);
    const Vec3 a_depths =
        a.half + Vec3{dot(size[0], b.half), dot(size[1], b.half), dot(size[2], b.half)} - absolute(seen_by_a);
    const Vec3 b_depths =
        b.half + size[0] * a.half.x + size[1] * a.half.y + size[2] * a.half.z - absolute(b.to_local(between));
    const Vec3 least = min(a_depths, b_depths);
    if (std::min({least.x, least.y, least.z}) <= touching) {
        return std::nullopt;
    }

    // The six faces, and then each edge of `a` with every edge of `b`.
    std::array<float, 15> depths{a_depths.x, b_depths.x, a_depths.y, b_depths.y, a_depths.z, b_depths.z};
    float shallowest_depth = std::min({least.x, least.y, least.z});
#pragma GCC unroll 3
    for (int edge = 0; edge < 3; ++edge) {
        const int next = (edge + 1) % 3;
        const int last = (edge + 2) % 3;
        const Vec3 own = size[edge];
        const Vec3 b_reach{b.half.y * own.z + b.half.z * own.y, b.half.z * own.x + b.half.x * own.z,
                           b.half.x * own.y + b.half.y * own.x};
        const Vec3 scaled = size[last] * a.half[next] + size[next] * a.half[last] + b_reach -
                            absolute(turn[next] * seen_by_a[last] - turn[last] * seen_by_a[next]);
        const Vec3 squared = turn[next] * turn[next] + turn[last] * turn[last];
#pragma GCC unroll 3
        for (int other = 0; other < 3; ++other) {
            const float depth =
                squared[other] > least_axis_squared ? scaled[other] / std::sqrt(squared[other]) : infinity;
            depths[6 + 3 * edge + other] = depth;
            shallowest_depth = std::min(shallowest_depth, depth);
        }
    }
    if (shallowest_depth <= touching) {
        return std::nullopt;
    }

    // Usually one axis is clearly least. Offering all fifteen would cost more in mispredicted branches than it saves.
    std::uint32_t contenders = 0;
#pragma GCC unroll 15
    for (std::size_t axis = 0; axis < depths.size(); ++axis) {
        contenders |= std::uint32_t{depths[axis] <= shallowest_depth + 2 * touching} << axis;
    }
    LeastPenetration penetration(between, touching);
    for (; contenders != 0; contenders &= contenders - 1) {
        const int axis = std::countr_zero(contenders);
        const Convex& faced = axis % 2 == 0 ? a : b;
        penetration.offer(axis < 6 ? faced.axes[axis / 2] : normalised(cross(a.axes[axis / 3 - 2], b.axes[axis % 3])),
                          depths[axis]);
    }
    return penetration.result();
}

/// From the nearest point of a box at the origin to a point.
Vec3 beyond_box(Vec3 point, Vec3 half) {
    return point - min(max(point, -half), half);
}

/// The point of a segment that is nearest to a box at the origin. The distance is convex along the segment, and its
/// slope is linear between the places where the segment crosses the box's planes.
Vec3 nearest_to_box(Vec3 from, Vec3 along, Vec3 half) {
    const auto slope = [&](float at) { return dot(beyond_box(from + along * at, half), along); };
    float low = 0;
    float high = 1;
    if (slope(low) >= 0 || slope(high) <= 0) {
        return slope(low) >= 0 ? from : from + along;
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (const float plane : {-half[axis], half[axis]}) {
            const float at = along[axis] != 0 ? (plane - from[axis]) / along[axis] : 0;
            if (at > low && at < high) {
                (slope(at) < 0 ? low : high) = at;
            }
        }
    }
    return from + along * mix(low, high, slope(low) / (slope(low) - slope(high)));
}

Contact box_and_round(const Convex& box, const Convex& round, float touching) {
    const Vec3 between = round.centre - box.centre;
    Vec3 nearest = box.to_local(between);
    if (round.half.z > 0) {
        const Vec3 half_axis = box.to_local(round.axes[2] * round.half.z);
        nearest = nearest_to_box(nearest - half_axis, half_axis * 2, box.half);
    }
    const Vec3 gap = beyond_box(nearest, box.half);
    if (const float distance = length(gap); distance > 16 * touching) {
        return {box.to_world(gap / distance), round.radius - distance};
    }

    // The round one's core is in the box.
    LeastPenetration penetration(between, touching);
    for_each_axis(box, {}, std::span(&round.axes[2], round.half.z > 0 ? 1 : 0), [&](Vec3 axis) {
        penetration.offer(axis, box.reach(axis) + round.reach(axis) - std::abs(dot(between, axis)));
        return true;
    });
    return penetration.result();
}

Contact round_and_round(const Convex& a, const Convex& b, float touching) {
    Vec3 gap = b.centre - a.centre;
    const Vec3 a_axis = a.axes[2] * a.half.z;
    const Vec3 b_axis = b.axes[2] * b.half.z;
    if (a.half.z > 0 || b.half.z > 0) {
        const PointPair pair = nearest_points(-a_axis, a_axis * 2, gap - b_axis, gap + b_axis);
        gap = pair.on_edge - pair.on_axis;
    }
    const float distance = length(gap);
    const float depth = a.radius + b.radius - distance;
    if (distance > touching) {
        return {gap / distance, depth};
    }

    // The cores meet, so the way out is square to both.
    const Vec3 core = normalised(a.half.z > 0 ? a_axis : b_axis);
    for (const Vec3 way : {cross(normalised(a_axis), normalised(b_axis)), up - core * core.z}) {
        if (length_squared(way) > least_axis_squared) {
            return {upward(normalised(way)), depth};
        }
    }
    return {{1, 0, 0}, depth};
}

} // namespace

Contact round_contact(const Convex& a, const Convex& b) {
    const float touching = touching_depth(a, b);
    if (!a.is_round()) {
        return box_and_round(a, b, touching);
    }
    if (b.is_round()) {
        return round_and_round(a, b, touching);
    }
    // Where either way along the axis would do, it is still the second shape that goes up.
    const Contact reverse = box_and_round(b, a, touching);
    const bool either_way = std::abs(dot(reverse.normal, a.centre - b.centre)) <= touching;
    return {either_way ? reverse.normal : -reverse.normal, reverse.depth};
}

// Flattened, since passing a contact up through three calls costs as much as finding it.
[[gnu::flatten]] std::optional<Contact> contact(const Convex& a, const Convex& b) {
    if (a.mesh != nullptr || b.mesh != nullptr) [[unlikely]] {
        return contact_meshes(a, b);
    }
    const float touching = touching_depth(a, b);
    if (!a.is_round() && !b.is_round()) {
        return box_and_box(a, b, touching);
    }
    const Contact found = round_contact(a, b);
    return found.depth > touching ? std::optional(found) : std::nullopt;
}

std::optional<Contact> contact(const Triangle& triangle, const Convex& shape) {
    if (shape.mesh != nullptr) {
        std::optional<Contact> deepest;
        for_each_stand_in(shape, [&](const Convex& piece) {
            const std::optional<Contact> found = contact(triangle, piece);
            deepest = found && (!deepest || found->depth > deepest->depth) ? found : deepest;
        });
        return deepest;
    }
    const float touching = touching_depth(shape, shape);
    if (shape.is_round()) {
        const std::optional<Overlap> found = overlap(shape.capsule(), triangle);
        return found && found->depth > touching ? std::optional(Contact{found->normal, found->depth}) : std::nullopt;
    }
    const bool meets = triangle.normal != Vec3{} && for_each_axis(shape, triangle, [&](Vec3 axis) {
                           const Extent extent = extent_on(axis, triangle, shape.centre);
                           return std::max(extent.low, -extent.high) < shape.reach(axis) - touching;
                       });
    // A triangle is part of a larger surface, so the only way out of it is by its face.
    const float height = triangle.height_of(shape.centre);
    if (!meets || (height < 0 && !triangle.two_sided())) {
        return std::nullopt;
    }
    return Contact{height < 0 ? -triangle.normal : triangle.normal, shape.reach(triangle.normal) - std::abs(height)};
}

} // namespace tickyard
