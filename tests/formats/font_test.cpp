#include "formats/font.h"

#include "support/made_fonts.h"
#include "tickyard/core/error.h"
#include "tickyard/core/random.h"
#include "ui/font.h"

#include <gmock/gmock.h>

#include <span>

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Font font_from(const std::string& name, const std::string& bytes, const std::string& page = bmfont_page()) {
    return read_font(name, bytes, [&](std::string_view path) {
        EXPECT_EQ(path, "the page.png");
        return page;
    });
}

std::string font_refusal(const std::string& name, const std::string& bytes, const std::string& page = bmfont_page()) {
    try {
        font_from(name, bytes, page);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

std::vector<std::size_t> clusters_of(std::string_view line) {
    std::vector<std::size_t> clusters;
    std::ranges::transform(glyphs_of(line, nullptr), std::back_inserter(clusters), &Glyph::cluster);
    return clusters;
}

TEST(Font, EveryFormOfABmFontIsTheSameFont) {
    for (const std::string& bytes : {text_bmfont, "\xef\xbb\xbf" + text_bmfont, xml_bmfont, binary_bmfont()}) {
        const Font font = font_from("a.FNT", bytes);
        EXPECT_EQ(font.pixel_size, 4);
        EXPECT_TRUE(font.crisp);
        EXPECT_EQ(font.line_height, 1.25f);
        EXPECT_EQ(text_width("VA", 4, &font), 7);
        EXPECT_EQ(text_width("AV", 4, &font), 6);
        const GlyphPicture picture = font.face->picture('V', 12);
        EXPECT_EQ(picture.corner, (Vec2{0, -12}));
        ASSERT_EQ(picture.image.pixels.size(), 4 * 6 * 12);
        EXPECT_THAT(std::span(picture.image.pixels).last(4), ElementsAre(0, 255, 0, 255));
    }
}

TEST(Font, APageWithNoTransparencyIsLightOnBlack) {
    Image page{4, 4, std::vector<std::uint8_t>(64, 255)};
    std::fill_n(page.pixels.begin(), 3, 0);
    const Image letter = font_from("a.fnt", text_bmfont, encode_png(page)).face->picture('A', 4).image;
    EXPECT_THAT(std::span(letter.pixels).first(8), ElementsAre(255, 255, 255, 0, 255, 255, 255, 255));
}

TEST(Font, APixelFontIsFoundAndHasHardEdgesAtEverySize) {
    const Font font = font_from("a.ttf", staircase_font());
    EXPECT_EQ(font.pixel_size, 8);
    EXPECT_EQ(suitable_size(22, &font), 24);
    for (int pixels = 8; pixels < 30; ++pixels) {
        const Image image = font.face->picture(1, pixels).image;
        EXPECT_GT(image.height, 6);
        EXPECT_THAT(image.pixels, ::testing::Each(::testing::AnyOf(0, 255)));
    }
    EXPECT_FALSE(font_from("a.ttf", std::string(built_in_font())).crisp);
}

TEST(Font, AGamesOwnIsKernedButTheBuiltInOneIsNot) {
    const Font own = font_from("a.ttf", std::string(built_in_font()));
    EXPECT_EQ(text_width("AV", 1), text_width("A", 1) + text_width("V", 1));
    EXPECT_LT(text_width("AV", 1, &own), text_width("AV", 1));
}

TEST(Font, LettersThatItLacksComeFromTheBuiltInOne) {
    const Font font = font_from("a.ttf", staircase_font());
    EXPECT_FLOAT_EQ(text_width("HzH", 8, &font), 12 + text_width("z", 8));
}

TEST(Font, ScriptsGoTheirOwnWayAndArabicJoins) {
    EXPECT_THAT(clusters_of("a אב b"), ElementsAre(0, 1, 4, 2, 6, 7));
    EXPECT_THAT(clusters_of("א 1.5 ab!"), ElementsAre(9, 7, 8, 6, 3, 4, 5, 2, 0));
    EXPECT_NE(glyphs_of("ببب", nullptr).at(1).id, glyphs_of("ب", nullptr).at(0).id);
}

TEST(Font, ARefusalNamesTheCause) {
    EXPECT_THAT(font_refusal("a.ttf", "<html>"), HasSubstr("not a TrueType"));
    EXPECT_THAT(font_refusal("a.ttf", "wOF2...."), HasSubstr("WOFF"));
    EXPECT_THAT(font_refusal("a.otf", std::string(built_in_font().substr(0, 2000))), HasSubstr("cut short"));
    EXPECT_THAT(font_refusal("a.fnt", "{}"), HasSubstr("not a BMFont"));
    EXPECT_THAT(font_refusal("a.fnt", text_bmfont + "char id=66 x=wide"), HasSubstr("on line 8, its char has 'wide'"));
    EXPECT_THAT(font_refusal("a.fnt", text_bmfont + "char id=66 x=9 width=1 height=1"), HasSubstr("letter 66"));
    EXPECT_THAT(font_refusal("a.fnt", xml_bmfont.substr(0, 150)), HasSubstr("on line 3"));
    EXPECT_THAT(font_refusal("a.fnt", binary_bmfont().substr(0, 70)), HasSubstr("cut short"));
    EXPECT_THAT(font_refusal("a.fnt", text_bmfont, "TGA"), HasSubstr("'the page.png': it is not a PNG"));
}

TEST(Font, ADamagedOneIsRefusedOrDrawn) {
    Random dice;
    int drawn = 0;
    for (int turn = 0; turn < 600; ++turn) {
        std::string bytes = turn % 2 == 0 ? staircase_font() : binary_bmfont();
        bytes[dice.next() % bytes.size()] = static_cast<char>(dice.next());
        try {
            const Font font = read_font(turn % 2 == 0 ? "a.ttf" : "a.fnt", bytes, [](auto) { return bmfont_page(); });
            for (const Glyph& glyph : glyphs_of("HAVe", &font)) {
                drawn += glyph.font == &font && !font.face->picture(glyph.id, 8).image.pixels.empty() ? 1 : 0;
            }
        } catch (const Error& error) {
            EXPECT_STRNE(error.what(), "");
        }
    }
    EXPECT_GT(drawn, 300);
}

} // namespace
} // namespace tickyard::testing
