#pragma once

#include "objects/kind.h"

namespace tickyard::adventure {

std::vector<objects::Command> commands();

/// For a verb of a game's own.
const objects::Command& verb_command();

} // namespace tickyard::adventure
