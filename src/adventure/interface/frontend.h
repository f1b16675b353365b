#pragma once

#include "sim/content.h"

namespace tickyard::adventure {

/// Turns the mouse, a finger, keys or a pad into an adventure's commands, and draws all that has words.
std::unique_ptr<Interface> make_frontend();

std::vector<Control> frontend_controls();
std::vector<KeyChoice> frontend_keys();

} // namespace tickyard::adventure
