#pragma once

#include "objects/kind.h"

namespace tickyard::sand {

std::vector<objects::Command> commands();

} // namespace tickyard::sand
