#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// A headline across the upper middle of the screen.
void banner(Overlay& hud, Vec2 screen, std::string_view headline, std::string_view detail, Colour colour);

/// The one for a level that has ended. With no text, it gives the time.
void finish_banner(Overlay& hud, Vec2 screen, const std::string& text, std::int64_t ticks, int rate);

/// "1:02.35".
std::string clock_text(std::int64_t ticks, int rate);

} // namespace tickyard
