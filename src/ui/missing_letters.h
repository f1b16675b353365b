// Finds the letters that a game's fonts cannot draw.
#pragma once

#include "formats/font.h"

#include <span>

namespace tickyard {

/// The characters of `text` that none of the fonts has, each once, and no more than a message can list. A null font is
/// the built-in one.
std::u32string missing_letters(std::string_view text, std::span<const Font* const> fonts);

/// "'a.ttf' has no letter for é (U+00E9)". An empty name is the built-in font's.
std::string describe_missing_letters(std::string_view font_name, std::u32string_view letters);

inline constexpr const char* missing_letters_hint =
    "use a font that has them. A letter that the built-in font lacks too is drawn as a box";

} // namespace tickyard
