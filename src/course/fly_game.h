// A course with nobody in it, and a free camera.
#pragma once

#include "course/course.h"

namespace tickyard::course {

std::unique_ptr<Game> start_flying(std::shared_ptr<const Course> course, const Marker& view);

std::vector<Control> flying_controls();

} // namespace tickyard::course
