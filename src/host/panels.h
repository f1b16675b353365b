// Messages that stay over the picture.
#pragma once

#include "core/diagnostics.h"
#include "tickyard/sim/scene.h"

namespace tickyard {

/// The first few errors, to be shown over the game, and what can be done about them.
Overlay error_panel(const Diagnostics& diagnostics, std::string_view advice, bool beside_menu, Vec2 screen);

/// In the middle of the window. Paragraphs that are empty are left out.
Overlay message_panel(std::string_view heading, const std::vector<std::string>& paragraphs, Vec2 screen);

} // namespace tickyard
