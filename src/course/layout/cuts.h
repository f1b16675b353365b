// Taking boxes out of shapes.
#pragma once

#include "course/layout/shape.h"
#include "geometry/clip.h"

namespace tickyard::course {

inline constexpr std::size_t most_cuts_of_a_shape = 500;

/// A convex solid, as the planes that it lies behind.
using Hull = std::vector<Plane>;

/// Notes the cut in each shape that it reaches into.
void add_cut(std::span<Shape> shapes, const Convex& box);

/// What the cuts leave of a face.
std::vector<Facet> outside_cuts(Facet facet, std::span<const Convex> cuts);

/// The faces that the cuts lay bare inside a solid.
std::vector<Facet> bared_faces(const Hull& hull, std::span<const Convex> cuts);

} // namespace tickyard::course
