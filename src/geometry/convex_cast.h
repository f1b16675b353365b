// Where a ray or a moving shape first meets another. The hits of a `Convex` have no triangle.
#pragma once

#include "geometry/convex.h"
#include "geometry/solids.h"

namespace tickyard {

/// A ray that starts inside hits at its origin, with the reverse of its direction as the normal.
std::optional<Hit> intersect(const Ray& ray, const Convex& shape);

/// The first touch along `move`, as a fraction of it. A shape that starts out touching or overlapping is stopped, at 0,
/// only if the move would take it deeper: so one that slides along a row of tiles meets none of their seams.
std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Convex& still);
std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Triangle& still);
std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Solids& still);

} // namespace tickyard
