#include "core/yaml.h"

#include <gmock/gmock.h>

namespace tickyard {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

std::string complaints(std::string_view text) {
    Diagnostics diagnostics;
    const YamlFile file("a.yaml", text, diagnostics);
    YamlReader reader(file, file.root());
    float speed = 0;
    reader.number("speed", speed, 0, 10);
    reader.finish();
    return diagnostics.describe();
}

TEST(Yaml, ReadsFilesAsPeopleSaveThem) {
    using namespace std::string_view_literals;
    for (const std::string_view text :
         {"speed: 2.5"sv, "\xef\xbb\xbf# note\r\nSpeed: '2.5'\r\n"sv, "---\n{speed: +2.5}\n...\n"sv,
          "<<: &a {speed: 2.5}\n"sv, "\xff\xfes\0p\0e\0e\0d\0:\0 \0002\0.\0005\0"sv}) {
        Diagnostics diagnostics;
        const YamlFile file("a.yaml", text, diagnostics);
        float speed = 0;
        YamlReader(file, file.root()).number("speed", speed, 0, 10);
        EXPECT_EQ(speed, 2.5f) << text;
        EXPECT_EQ(diagnostics.describe(), "");
    }
    EXPECT_EQ(complaints("# nothing\n"), "");
}

TEST(Yaml, MistakesHaveTheirLines) {
    EXPECT_THAT(complaints("\nsped: 1"), AllOf(HasSubstr("a.yaml:2: error"), HasSubstr("speed")));
    EXPECT_THAT(complaints("speed: 1\nspeed: 2"), HasSubstr("a.yaml:2: error"));
    EXPECT_THAT(complaints("\n\nspeed: [1"), HasSubstr("a.yaml:"));
    for (const std::string value : {"11", "fast", ".nan", "[1]", "*missing"}) {
        EXPECT_THAT(complaints("\nspeed: " + value), HasSubstr("a.yaml:2: error")) << value;
    }
}

TEST(Yaml, ATabThatIndentsGetsOneErrorAtItsLine) {
    for (const char* text : {"a:\n\tb: 1\n\tc: 2", "a: 1\n\tb: 2", "a:\n  \t- b", "a: |\n\tb", "a:\n-\t- b"}) {
        EXPECT_THAT(complaints(text), AllOf(StartsWith("a.yaml:2: error: this line is indented with a tab"),
                                            Not(ContainsRegex("error.*error"))))
            << text;
    }
    EXPECT_EQ(complaints("speed:\t1\t# tabs may separate words\n"), "");
}

TEST(Yaml, Latin1IsNamedEvenInAComment) {
    EXPECT_THAT(complaints("speed: 1\n# caf\xe9\n"), HasSubstr("a.yaml:2: error: this line is not UTF-8"));
}

TEST(Yaml, RunawayAliasesAndNestingAreRefused) {
    std::string bomb = "a: &a [x, x, x, x, x, x, x, x]\n";
    for (char name = 'b'; name < 'n'; ++name) {
        bomb += std::string{name} + ": &" + name + " [";
        for (int copy = 0; copy < 8; ++copy) {
            bomb += std::string{'*', static_cast<char>(name - 1), ',', ' '};
        }
        bomb += "]\n";
    }
    EXPECT_THAT(complaints(bomb), HasSubstr("over 64 MB"));
    EXPECT_THAT(complaints("speed: " + std::string(100'000, '[')), HasSubstr("64 deep"));
}

} // namespace
} // namespace tickyard
