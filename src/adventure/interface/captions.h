// Words that are written over the room.
#pragma once

#include "adventure/interface/sheet.h"

namespace tickyard::adventure {

/// Over each speaker's head and in his colour, wholly on the screen.
void draw_speech(Overlay& overlay, const World& world, const Translator& translate);

/// The names of what has no picture yet, but for those that the tip would cover.
void label_placeholders(Scene& scene, const World& world, const Translator& translate, std::optional<Rect> tip);

/// A mark and a name on each thing.
void draw_hotspots(Overlay& overlay, const Sheet& sheet);

/// A line on a dark plate, above a point and on the screen. Returns the plate, if there is any text.
std::optional<Rect> draw_tip(Overlay& overlay, const std::string& text, Vec2 point);

} // namespace tickyard::adventure
