// What a layout places that is not a shape.
#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

/// Targets and fighters, standing where they were dropped.
void draw_dummies(Scene& scene, const Course& course, const Solids& solids, float seconds);

/// Goals and forbidden boxes.
void draw_places(Scene& scene, const Layout& layout, const Progress& progress, float seconds);

} // namespace tickyard::course
