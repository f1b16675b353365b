// What both editors draw with.
#pragma once

#include "sim/debug_lines.h"
#include "sim/inspectable.h"
#include "ui/painter.h"

namespace tickyard::edit {

inline constexpr Colour chosen_colour{1, 0.85f, 0.25f};
inline constexpr Colour pointed_colour{1, 1, 1};
inline constexpr Colour dark_colour = ui::backing(0.8f);

/// Something to take hold of: a square, or a disc.
inline void draw_knob(Scene& scene, Vec3 at, Colour colour, bool round = false, float side = 13) {
    const ui::Painter knob = ui::label_at(scene, at);
    knob.fill(centred({}, {side, side}).grown(2), dark_colour, round ? side / 2 + 2 : 2);
    knob.fill(centred({}, {side, side}), colour, round ? side / 2 : 2);
}

/// Words on a dark plate, so far above a point on the screen.
inline void draw_tag(Scene& scene, Vec3 at, std::string words, Colour colour = {}, float above = 0) {
    ui::label_at(scene, at).chip({0, -above}, std::move(words), {15, colour});
}

inline DebugItem button(std::string label, std::string command, bool lit = false) {
    return {DebugItem::Kind::button, std::move(label), std::move(command), lit ? 1.0f : 0.0f};
}

} // namespace tickyard::edit
