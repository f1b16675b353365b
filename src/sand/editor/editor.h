#pragma once

#include "sim/interface.h"

namespace tickyard::sand {

/// One player's ability editor, and the prompts for that player's device.
std::unique_ptr<Interface> make_editor();

} // namespace tickyard::sand
