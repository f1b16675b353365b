#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// Starts a step of one of the state's tasks. It may add a task, and `exit` ends them all.
void perform(World& world, std::size_t index, const Step& step);

} // namespace tickyard::adventure
