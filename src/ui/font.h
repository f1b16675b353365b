// The one font, and how much room text takes in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

/// The TrueType file that the build puts into the program.
std::string_view built_in_font();

/// Of one line, in the units of `size`.
float text_width(std::string_view text, float size);

/// Lines no wider than `width`, broken at spaces where it can and wherever the text has a line end.
std::vector<std::string> wrap_text(std::string_view text, float size, float width);

} // namespace tickyard
