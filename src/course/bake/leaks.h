#pragma once

#include "course/bake/light.h"

namespace tickyard::course {

/// Light is blended across each triangle, so it would pass under any wall that stands on one. This cuts such triangles
/// where the wall is, and lights the dark side by itself.
void stop_leaks(Mesh& mesh, const Lighting& lighting);

} // namespace tickyard::course
