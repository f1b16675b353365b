// Small pictures that are written as text.
#pragma once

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

} // namespace tickyard::sand
