#pragma once

#include "course/world.h"

namespace tickyard::course {

/// A course being played, as one of its players sees it.
void view_course(Scene& scene, const Viewer& viewer, const World& world);

/// The part of that which is the scripts' own `draw`.
void draw_canvas(Scene& scene, const Viewer& viewer, const World& world);

} // namespace tickyard::course
