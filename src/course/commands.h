#pragma once

#include "objects/kind.h"

namespace tickyard::course {

std::vector<objects::Command> commands();

} // namespace tickyard::course
