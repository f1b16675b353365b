#pragma once

#include "course/world.h"

namespace tickyard::course {

Value camera_probe(const Camera& camera);

/// Computes only the branch that the path goes into.
std::optional<Value> probe_course(std::string_view path, const World& world);

std::vector<std::string> probe_choices(std::string_view path, const World& world);

/// Where each player is and how he is doing, and every goal and forbidden place.
std::vector<std::string> probes_to_expect(const World& world);

} // namespace tickyard::course
