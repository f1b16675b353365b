#pragma once

#include "course/course.h"

namespace tickyard::course {

/// Warns of spawns that would not start the player where they seem to, and of goals that are buried.
void check_places(const Course& course, Diagnostics& diagnostics);

} // namespace tickyard::course
