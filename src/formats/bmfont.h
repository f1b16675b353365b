// The description of a BMFont, which AngelCode's tool and those that follow it write as text, XML or binary.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tickyard {

/// All its lengths are pixels.
struct BmFont {
    struct Letter {
        int x = 0;
        int y = 0;
        int width = 0;
        int height = 0;
        /// From the pen, at the top of the line, to its top left.
        int left = 0;
        int top = 0;
        int advance = 0;
        int page = 0;
        /// If the font is packed: 1 for blue, 2 for green, 4 for red or 8 for alpha.
        int channel = 15;
    };

    int size = 0;
    int line_height = 0;
    /// From the top of the line to the baseline.
    int base = 0;
    /// Each channel of a page has other letters.
    bool packed = false;
    std::map<int, std::string> pages;
    std::map<char32_t, Letter> letters;
    std::map<std::pair<char32_t, char32_t>, int> kernings;
};

/// Throws an Error that says what is wrong.
BmFont read_bmfont(std::string_view bytes);

} // namespace tickyard
