#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard::sand {

/// A player's own corner of the screen. Four of the largest fit on 1280 x 720.
struct Card {
    static constexpr float margin = 10;

    Card(std::size_t seat, Vec2 card_size)
        : anchor{seat % 2 == 0 ? 0.0f : 1.0f, seat < 2 ? 0.0f : 1.0f}, size(card_size),
          corner{seat % 2 == 0 ? margin : -margin - size.x, seat < 2 ? margin : -margin - size.y} {}

    /// From its top left.
    ScreenPoint at(float x, float y) const { return {anchor, corner + Vec2{x, y}}; }

    /// A point of a screen of that size, from the card's top left.
    Vec2 within(Vec2 point, Vec2 screen) const {
        return point - Vec2{anchor.x * screen.x, anchor.y * screen.y} - corner;
    }

    Vec2 anchor;
    Vec2 size;
    Vec2 corner;
};

} // namespace tickyard::sand
