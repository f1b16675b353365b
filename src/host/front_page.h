// What the screens before a game share. Their places are in an overlay's units, from the middle of the window.
#pragma once

#include "host/window.h"
#include "ui/painter.h"

namespace tickyard::front {

inline constexpr Colour card_colour{0.13f, 0.15f, 0.21f};
inline constexpr Colour grey{0.62f, 0.67f, 0.76f};

/// Covers the whole window, and returns the painter for what goes on that.
ui::Painter blank_page(Overlay& overlay);

/// Centred. Text that is wider than `room` is made smaller.
void write(const ui::Painter& page, Vec2 at, std::string text, float size, Colour colour = {}, float room = 1100);

void add_button(const ui::Painter& page, Rect box, std::string label, bool lit = false);

Vec2 point_at(const Window& window, int mouse_x, int mouse_y);

} // namespace tickyard::front
