// Lines in a flat game's world.
#pragma once

#include "sim/flat.h"

#include <array>

namespace tickyard {

inline void add_line(std::vector<Line>& lines, Vec2 from, Vec2 to, Colour colour, float width = 1.5f) {
    lines.push_back({in_plane(from), in_plane(to), colour, width});
}

inline void add_loop(std::vector<Line>& lines, const std::array<Vec2, 4>& corners, Colour colour, float width = 1.5f) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        add_line(lines, corners[index], corners[(index + 1) % corners.size()], colour, width);
    }
}

inline void add_box(std::vector<Line>& lines, Vec2 low, Vec2 high, Colour colour, float width = 1.5f) {
    add_loop(lines, {low, {high.x, low.y}, high, {low.x, high.y}}, colour, width);
}

} // namespace tickyard
