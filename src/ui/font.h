// How much room text takes. Wherever a font is null, the built-in one is meant.
#pragma once

#include "formats/font.h"

namespace tickyard {

/// The TrueType file that the build puts into the program.
std::string_view built_in_font();

const Font& font_or_built_in(const Font* font);

/// Of one line, from left to right. Letters that the font lacks come from the built-in one.
std::vector<Glyph> glyphs_of(std::string_view text, const Font* font);

/// Of one line, in the units of `size`.
float text_width(std::string_view text, float size, const Font* font = nullptr);

/// The parts of `text` that are its lines, blank ones too. They are no wider than `width`, unless one letter is.
std::vector<std::string_view> break_lines(std::string_view text, float size, float width, const Font* font = nullptr);

/// The same with no blank lines, and no spaces at the ends of any.
std::vector<std::string> wrap_text(std::string_view text, float size, float width, const Font* font = nullptr);

/// Whether a line may end inside it, as it may after a hyphen, or almost anywhere in Japanese.
bool has_break_within(std::string_view word);

/// The whole multiple of a pixel font's own size that is nearest to `size`. Any other font suits every size.
float suitable_size(float size, const Font* font);

} // namespace tickyard
