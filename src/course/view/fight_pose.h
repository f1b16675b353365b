#pragma once

#include "course/state.h"

namespace tickyard::course {

/// Adds a person's fighting to the pose that comes from the person's movement.
objects::Posture fighting_pose(const objects::Posture& moving, const Person& person, const CourseState& state,
                               const MoveTable& table, const Tuning& tuning);

} // namespace tickyard::course
