// Text of several lines, as scripts ask for it.
#pragma once

#include "objects/loaded_scripts.h"

namespace tickyard::objects {

/// An empty name is the game's default font. Null is the built-in one, which also stands in for one that is missing.
std::shared_ptr<const Font> font_named(const LoadedScripts& scripts, std::string_view name = {});

/// For text that is given no size: 22, or one that suits a flat picture. `share` makes it smaller.
float usual_text_size(const LoadedScripts& scripts, const Font* font, float share = 1);

struct TextLook {
    std::shared_ptr<const Font> font;
    float size = 18;
    Colour colour;
    /// Longer lines are wrapped.
    float width = infinity;
    /// From one line to the next, as a multiple of `size`. Without it, the font's own.
    std::optional<float> line_height;
    /// Without it, the lines keep to the side that the block is anchored by.
    std::optional<Align> align;
    /// Degrees clockwise, about the block's position.
    float angle = 0;
    /// Without it, bright text in the built-in font has a thin dark edge.
    std::optional<float> outline;
    Colour outline_colour{0, 0, 0};
    /// How many of its characters are shown.
    float reveal = infinity;

    float line_spacing() const;
};

/// The width of its widest line, and the height of them all.
Vec2 text_size(std::string_view words, const TextLook& look);

/// Their places count from the block's `anchor` point, and are not yet turned.
std::vector<Text> lay_out_text(std::string_view words, const TextLook& look, Vec2 anchor);

} // namespace tickyard::objects
