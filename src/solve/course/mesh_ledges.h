#pragma once

#include "course/course.h"

namespace tickyard::solve {

/// The bounds of each stretch of nearly level floor in a course's meshes and brushes. The search aims its jumps at
/// these as it does at the tops of boxes.
std::vector<Bounds> mesh_ledges(const course::Course& course);

} // namespace tickyard::solve
