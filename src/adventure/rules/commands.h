#pragma once

#include "objects/kind.h"

namespace tickyard::adventure {

std::vector<objects::Command> commands();

} // namespace tickyard::adventure
