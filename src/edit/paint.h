// What both editors draw with.
#pragma once

#include "sim/inspectable.h"
#include "sim/lettering.h"
#include "sim/paint.h"

namespace tickyard::edit {

inline constexpr Colour chosen_colour{1, 0.85f, 0.25f};
inline constexpr Colour pointed_colour{1, 1, 1};
inline constexpr Colour dark_colour = backing_colour(0.8f);

/// Something to take hold of: a square, or a disc.
inline void draw_knob(Scene& scene, Vec3 at, Colour colour, bool round = false, float side = 13) {
    const auto panel = [&](float size, Colour fill) {
        return Panel{{{}, {-size / 2, -size / 2}}, {size, size}, fill, round ? size / 2 : 2};
    };
    scene.labels.push_back({0, at, {{panel(side + 4, dark_colour), panel(side, colour)}}});
}

/// Words on a dark plate, so far above a point on the screen.
inline void draw_tag(Scene& scene, Vec3 at, std::string words, Colour colour = {}, float above = 0) {
    constexpr float size = 15;
    const float width = text_width(words, size) + 12;
    scene.labels.push_back({0,
                            at,
                            {{{{{}, {-width / 2, -11 - above}}, {width, 22}, dark_colour, 6}},
                             {{{{}, {0, -above}}, std::move(words), size, colour, Align::centre}}}});
}

inline DebugItem button(std::string label, std::string command, bool lit = false) {
    return {DebugItem::Kind::button, std::move(label), std::move(command), lit ? 1.0f : 0.0f};
}

} // namespace tickyard::edit
