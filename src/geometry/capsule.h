// A capsule against one triangle. A one-sided triangle does not exist for a capsule whose axis is wholly behind it.
#pragma once

#include "tickyard/geometry/queries.h"

#include <optional>

namespace tickyard {

/// The sine of the shallowest angle that counts as an approach. At 0, rounding would stop a slide along a face.
constexpr float least_approach = 1e-4f;

/// Touching is not overlapping.
std::optional<Overlap> overlap(const Capsule& capsule, const Triangle& triangle);

/// The first touch within the fraction `limit` of `move`, found to within 0.1 mm and never late. A capsule that starts
/// out touching or overlapping is stopped, at 0, only if the move would take it deeper.
std::optional<Hit> sweep(const Capsule& capsule, Vec3 move, const Triangle& triangle, float limit = 1);

Vec3 nearest_on_segment(Vec3 point, Vec3 from, Vec3 to);
Vec3 nearest_on_triangle(Vec3 point, const Triangle& triangle);

struct PointPair {
    Vec3 on_axis;
    Vec3 on_edge;
};

/// Between the segment that runs along `axis` from `start`, and the edge from `from` to `to`.
PointPair nearest_points(Vec3 start, Vec3 axis, Vec3 from, Vec3 to);

} // namespace tickyard
