#pragma once

#include "course/layout/shape.h"

namespace tickyard::course {

/// Those of a shape that has a mesh: in the world, and with its cuts made.
std::vector<ModelSurface> placed_surfaces(const Shape& shape);

} // namespace tickyard::course
