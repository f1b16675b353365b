#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

/// A course being played, as one of its players sees it.
void view_course(Scene& scene, const Viewer& viewer, const Course& course, const CourseState& state,
                 const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
