#pragma once

#include "sim/content.h"

namespace tickyard {

/// The F1 page: a game's controls, then the window's own keys.
Overlay help_page(const std::string& title, std::span<const Control> controls);

/// A line in the corner that says how to get that page.
Overlay help_reminder(bool mouse_captured);

} // namespace tickyard
