#pragma once

#include "course/state.h"

namespace tickyard::course {

/// What his fight makes of the pose that his movement gives him.
objects::Posture fighting_pose(const objects::Posture& moving, const Person& person, const CourseState& state,
                               const MoveTable& table, const Tuning& tuning);

} // namespace tickyard::course
