// A course with nobody in it, and a free camera.
#pragma once

#include "course/course.h"

namespace tickyard::course {

std::unique_ptr<Game> start_flying(std::shared_ptr<const Course> course, const Marker& view);

/// Null if the game is not one of these.
const Course* course_flown(const Game& game);

std::vector<Control> flying_controls();

} // namespace tickyard::course
