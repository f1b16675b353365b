// Small pictures that are written as text, and the sprites of a sand level.
#pragma once

#include "sand/atoms/atom.h"
#include "tickyard/sim/scene.h"

#include <span>

namespace tickyard::sand {

/// A letter and its colour. Any other letter is clear.
struct Ink {
    char letter;
    Vec3 colour;
};

/// All rows are the same length.
std::shared_ptr<const Image> pixel_art(std::span<const std::string_view> rows, std::span<const Ink> inks);

/// The whole of a picture, a unit to a pixel, with its top left at a point.
Panel sprite_at(Vec2 corner, std::shared_ptr<const Image> image, bool mirrored = false);

/// The same for one frame of a sheet, counted in rows.
Panel frame_at(Vec2 corner, std::shared_ptr<const Image> sheet, Cell size, int frame, bool mirrored);

/// For a sprite that keeps its colour in the dark.
const std::shared_ptr<const Effects>& self_lit();

/// Both are self-lit. A bar has one end at its point.
Panel& add_dot(Scene& scene, Vec2 at, float size, Colour colour, bool round = false);
Panel& add_bar(Scene& scene, Vec2 from, Vec2 along, float width, Colour colour);

} // namespace tickyard::sand
