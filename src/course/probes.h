#pragma once

#include "course/layout/layout.h"
#include "course/state.h"
#include "tickyard/core/value.h"

namespace tickyard::course {

Value camera_probe(const Camera& camera);

/// Computes only the branch that the path goes into.
std::optional<Value> probe_course(std::string_view path, const CourseState& state, const Layout& layout,
                                  const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
