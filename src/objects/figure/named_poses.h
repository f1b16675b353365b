#pragma once

#include "objects/figure/posture.h"

#include <string_view>
#include <vector>

namespace tickyard::objects {

std::vector<std::string_view> pose_names();

/// As it is after so many seconds. An unknown name stands.
Posture pose_named(std::string_view name, float seconds);

} // namespace tickyard::objects
