#include "core/text.h"

#include "core/files.h"
#include "core/source_text.h"
#include "core/suggest.h"
#include "tickyard/core/error.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

TEST(Text, NumbersAreAllOrNothing) {
    EXPECT_EQ(parse_number("+1.5"), 1.5);
    EXPECT_EQ(parse_number("-.5e1"), -5);
    EXPECT_EQ(parse_whole("0x80"), 128);
    EXPECT_EQ(parse_whole("010"), 10);
    for (const char* bad : {"", "1,5", "2m", "nan", "inf", "1e999", "+-1"}) {
        EXPECT_FALSE(parse_number(bad)) << bad;
    }
}

TEST(Text, AMalformedCharacterLosesOneByte) {
    // After the first three come an overlong form, a surrogate and a character that is cut short.
    std::string_view text = "a\u00e9\U0001f600\xc0\x80\xed\xa0\x80z\xe2\x82";
    std::u32string read;
    while (!text.empty()) {
        read += take_character(text).value_or(U'?');
    }
    EXPECT_TRUE(read == U"a\u00e9\U0001f600\?\?\?\?\?z\?\?");
}

TEST(Text, SuggestsOnlyWhatIsNear) {
    EXPECT_EQ(nearest_word("sitars", {"box", "stairs", "sphere"}), "stairs");
    EXPECT_EQ(nearest_word("BOX", {"fog", "box"}), "box");
    EXPECT_FALSE(nearest_word("teapot", {"box", "stairs"}));
}

TEST(SourceText, ReadsEveryUsualEncodingAlike) {
    for (const std::string& bytes : {"a\n\xc3\xa9 # c\n"s,
                                     "\xef\xbb\xbf"
                                     "a\r\n\t\xc3\xa9 "s,
                                     "a\r\xc3\xa9"s,
                                     "\xff\xfe"
                                     "a\0\n\0\xe9\0"s,
                                     "\xfe\xff\0a\0\n\0\xe9"s}) {
        Diagnostics diagnostics;
        const SourceText text("f", bytes, diagnostics);
        ASSERT_EQ(text.line_count(), 2);
        EXPECT_EQ(text.statement(1), "a");
        EXPECT_EQ(text.statement(2), "é");
        EXPECT_EQ(diagnostics.describe(), "");
    }
}

TEST(SourceText, NamesLatin1UnlessItIsOnlyInAComment) {
    Diagnostics diagnostics;
    const SourceText text("f", "a # caf\xe9\ncaf\xe9\n", diagnostics);
    EXPECT_EQ(diagnostics.errors(), 1);
    EXPECT_THAT(diagnostics.describe(), HasSubstr("f:2: error: this line is not UTF-8"));
}

TEST(Diagnostics, KeepControlCharactersOffTheTerminal) {
    EXPECT_EQ(describe({Severity::warning, {"f", 3, "a\x1b[2Jb"}, "odd", "one\ntwo"}),
              "f:3: warning: odd\n  | a?[2Jb\n  hint: one\n        two\n");
}

TEST(Files, StayInsideTheGamesFolder) {
    MemoryFiles files({{"art/a.png", "x"}, {"c.png", "y"}});
    EXPECT_EQ(files.read("art\\.\\a.png"), "x");
    EXPECT_FALSE(files.read("b.png"));
    EXPECT_THROW(files.read("art/../../a.png"), Error);
    EXPECT_THROW(files.read("/a.png"), Error);
}

} // namespace
} // namespace tickyard
