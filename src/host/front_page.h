// What the screens before a game share. Their places are in an overlay's units, from the middle of the window.
#pragma once

#include "host/window.h"
#include "tickyard/sim/scene.h"

namespace tickyard::front {

inline constexpr Vec2 middle{0.5f, 0.5f};
inline constexpr Colour card_colour{0.13f, 0.15f, 0.21f};
inline constexpr Colour gold{1, 0.85f, 0.45f};
inline constexpr Colour grey{0.62f, 0.67f, 0.76f};

struct Area {
    Vec2 corner;
    Vec2 size;

    bool holds(Vec2 point) const {
        const Vec2 in = point - corner;
        return in.x >= 0 && in.y >= 0 && in.x < size.x && in.y < size.y;
    }
};

/// It covers the whole window.
Overlay blank_page();

/// Text that is wider than `room` is made smaller.
void write(Overlay& page, Vec2 at, std::string text, float size, Colour colour = {}, float room = 1100,
           Align align = Align::centre);

Vec2 point_at(const Window& window, int mouse_x, int mouse_y);

} // namespace tickyard::front
