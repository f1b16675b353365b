#include "ui/font.h"

#include "core/source_text.h"
#include "support/made_fonts.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

using ::testing::ElementsAre;

TEST(Wrapping, NoLineIsTooWideAndNoLetterIsLost) {
    const Font kerned = read_outline_font(std::string(built_in_font()));
    const std::string text = "AVATAR To. well-known  office سلام عليكم Attends !\n\nÜberraschungsei";
    const auto letters = [](std::string words) {
        std::erase_if(words, [](char each) { return each == ' ' || each == '\n'; });
        return words;
    };
    for (int width = 14; width < 300; width += 3) {
        std::string all;
        for (const std::string_view line : break_lines(text, 10, static_cast<float>(width), &kerned)) {
            EXPECT_LE(text_width(line, 10, &kerned), width) << line;
            EXPECT_TRUE(is_utf8(line));
            all += line;
        }
        EXPECT_EQ(letters(all), letters(text));
    }
}

TEST(Wrapping, JapaneseBreaksAnywhereButBeforeAStop) {
    const Font font = read_outline_font(staircase_font(U"。あの"));
    EXPECT_THAT(break_lines("あのあのあ", 8, 18, &font), ElementsAre("あのあ", "のあ"));
    EXPECT_THAT(break_lines("あのあ。のあ", 8, 18, &font), ElementsAre("あの", "あ。の", "あ"));
}

TEST(Wrapping, ItKeepsBlankLinesAndFrenchSpacesAndAlwaysMovesOn) {
    EXPECT_THAT(break_lines("a\r\n\n b", 10, 100), ElementsAre("a", "", " b"));
    EXPECT_THAT(wrap_text("a\n\n b", 10, 100), ElementsAre("a", "b"));
    EXPECT_THAT(wrap_text("ah oui !", 10, text_width("ah oui ", 10)), ElementsAre("ah", "oui !"));
    EXPECT_THAT(break_lines("e\u0301 b\xff", 10, 0), ElementsAre("e\u0301", "b", "\xff"));
}

} // namespace
} // namespace tickyard::testing
