// A course with nobody in it, and a free camera.
#pragma once

#include "course/course.h"
#include "course/state.h"

namespace tickyard::course {

/// It starts at the layout's first view, or at eye height over `place`.
std::unique_ptr<Game> start_flying(std::shared_ptr<const Course> course, const std::optional<Home>& place);

std::vector<Control> flying_controls();

} // namespace tickyard::course
