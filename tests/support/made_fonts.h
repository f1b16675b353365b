// Small fonts that tests make for themselves.
#pragma once

#include "core/png.h"

#include <map>

namespace tickyard::testing {

/// Whole numbers of so many bytes each, with the highest byte first unless `little`.
inline std::string packed(int bytes, std::initializer_list<std::int64_t> numbers, bool little = false) {
    std::string all;
    for (const std::int64_t number : numbers) {
        for (int at = 0; at < bytes; ++at) {
            all += static_cast<char>(number >> 8 * (little ? at : bytes - 1 - at));
        }
    }
    return all;
}

/// A TrueType pixel font with 8 pixels to the em and to the line. Every character of `letters`, which are in order, is
/// the same staircase: 4 pixels wide, 7 tall, and 6 from one to the next.
inline std::string staircase_font(std::u32string_view letters = U"HOSae") {
    // One contour of eight points, as steps in x and then in y.
    const std::string glyph = packed(2, {1, 0, 0, 400, 700, 7, 0}) + std::string(8, '\1') +
                              packed(2, {0, 0, 100, 0, 100, 0, 200, 0}) +
                              packed(2, {0, 700, 0, -300, 0, -300, 0, -100});
    std::string groups = packed(4, {' ', ' ', 2});
    for (const char32_t letter : letters) {
        groups += packed(4, {letter, letter, 1});
    }
    const std::int64_t glyph_end = std::ssize(glyph) / 2;
    const std::map<std::string, std::string> tables{
        {"cmap", packed(2, {0, 1, 3, 10, 0, 12, 12, 0}) +
                     packed(4, {16 + std::ssize(groups), 0, std::ssize(groups) / 12}) + groups},
        {"glyf", glyph},
        {"head", packed(4, {0x10000, 0, 0, 0x5f0f3cf5}) + packed(2, {0, 800}) + std::string(34, '\0')},
        {"hhea", packed(2, {1, 0, 700, -100}) + std::string(26, '\0') + packed(2, {3})},
        {"hmtx", packed(2, {600, 0, 600, 0, 600, 0})},
        {"loca", packed(2, {0, 0, glyph_end, glyph_end})},
        {"maxp", packed(2, {0, 0x5000, 3})}};
    std::string directory = packed(2, {1, 0, std::ssize(tables), 0, 0, 0});
    std::string body;
    for (const auto& [tag, table] : tables) {
        directory += tag + packed(4, {0, 12 + 16 * std::ssize(tables) + std::ssize(body), std::ssize(table)});
        body += table;
    }
    return directory + body;
}

/// One BMFont in each of its forms. It has A, which is a red block of 2 x 4 pixels, and V, which is a green one.
inline const std::string text_bmfont = "info face=\"A size=9\" size=-4 padding=0,0,0,0\r\n"
                                       "common lineHeight=5 base=4 pages=1 packed=0\r\n"
                                       "page id=0 file=\"the page.png\"\r\n"
                                       "chars count=2\r\n"
                                       "char id=65  x=0 y=0 width=2 height=4 xoffset=0 yoffset=0 xadvance=3 page=0\r\n"
                                       "char id=86  x=2 y=0 width=2 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\r\n"
                                       "kerning first=65 second=86 amount=-1\r\n";

inline const std::string xml_bmfont = R"(<?xml version="1.0"?>
<font><info size="4"/><common lineHeight="5" base="4"/><pages><page id="0" file="the page.png"/></pages>
<chars><char id="65" x="0" y="0" width="2" height="4" xadvance="3"/><char id="86" x="2" y="0" width="2" height="4" xadvance="4"/></chars>
<kernings><kerning first="65" second="86" amount="-1"/></kernings></font>)";

inline std::string binary_bmfont() {
    const auto block = [](char type, const std::string& content) {
        return type + packed(4, {std::ssize(content)}, true) + content;
    };
    return "BMF\3" + block(1, packed(2, {4, 0, 0, 0, 0, 0, 0, 0}, true)) +
           block(2, packed(2, {5, 4, 5, 4, 1, 0, 0}, true) + '\0') + block(3, std::string("the page.png") + '\0') +
           block(4, packed(2, {65, 0, 0, 0, 2, 4, 0, 0, 3, 0xf00, 86, 0, 2, 0, 2, 4, 0, 0, 4, 0xf00}, true)) +
           block(5, packed(2, {65, 0, 86, 0, -1}, true));
}

inline std::string bmfont_page() {
    Image page{5, 4};
    for (int row = 0; row < 4; ++row) {
        page.pixels.insert(page.pixels.end(),
                           {255, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 0, 0, 0});
    }
    return encode_png(page);
}

} // namespace tickyard::testing
