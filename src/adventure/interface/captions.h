// Words that are written over the room.
#pragma once

#include "adventure/interface/sheet.h"

namespace tickyard::adventure {

struct CaptionStyle {
    const Translator& translate;
    /// See `Selection::least_text`.
    float least_size = 0;
};

/// Draws speech over each speaker's head and in the speaker's colour, wholly on the screen.
void draw_speech(Overlay& overlay, const World& world, const CaptionStyle& style);

/// The names of what has no picture yet, but for those whose place on the screen is taken.
void label_placeholders(Scene& scene, const World& world, const CaptionStyle& style, std::span<const Rect> taken);

/// A mark and a name on each thing. Returns their places.
std::vector<Rect> draw_hotspots(Overlay& overlay, const Sheet& sheet, const CaptionStyle& style);

/// A line on a dark plate, above a point and on the screen. Returns the plate.
Rect draw_tip(Overlay& overlay, const std::string& text, Vec2 point, const CaptionStyle& style);

} // namespace tickyard::adventure
