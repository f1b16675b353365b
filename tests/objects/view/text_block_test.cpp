#include "support/lua_rig.h"
#include "support/made_fonts.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

Folder with_stairs(const std::string& lua) {
    return {{"game.lua", lua}, {"stairs.ttf", staircase_font()}};
}

std::string said_by_check(const Folder& files) {
    Diagnostics diagnostics;
    if (const LoadedGame game = loaded(files, diagnostics); game.content) {
        game.content->inspect(diagnostics);
    }
    return diagnostics.describe();
}

TEST(TextSize, IsTheWidestLineAndTheHeightOfAll) {
    LuaRig game(with_stairs(R"(Game { font = "stairs.ttf", pixels = { 320, 180 } }
        function init()
          state.usual, state.wrapped = TextSize("HOSe"), TextSize("HOSe a HO", { size = 16, width = 50, line_height = 2 })
          state.built_in = TextSize("a\nb", { size = 8, font = "built_in" })
        end)"));
    game.play(1);
    EXPECT_EQ(game["state.usual.x"], 24);
    EXPECT_EQ(game["state.usual.y"], 8);
    EXPECT_EQ(game["state.wrapped.x"], 48);
    EXPECT_EQ(game["state.wrapped.y"], 64);
    EXPECT_EQ(game["state.built_in.y"], 20);
}

TEST(CanvasText, IsAlignedWithinItsWidthAndRevealedInPlace) {
    const Scene scene = LuaRig(with_stairs(R"(function draw(canvas)
        canvas:text("HOS aea", { 10, 20 }, { font = "stairs.ttf", size = 8, width = 30, align = "right", reveal = 5.9 })
      end)"))
                            .scene();
    const std::vector<Text>& lines = scene.overlays.at(0).texts;
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[1].text, "aea");
    EXPECT_EQ(lines[1].at.offset, (Vec2{40, 32}));
    EXPECT_EQ(lines[1].align, Align::right);
    EXPECT_GE(lines[0].shown, 3);
    EXPECT_EQ(lines[1].shown, 1);
}

TEST(CanvasText, ALabelTakesAFontAndAWidth) {
    const Scene scene = LuaRig(with_stairs(R"(Game { pixels = { 320, 180 } } function init()
        MakeObject { posori = {}, label = { text = "HOS aea", font = "stairs.ttf", width = 30 } } end)"))
                            .scene();
    const std::vector<Text>& lines = scene.labels.at(0).overlay.texts;
    ASSERT_EQ(lines.size(), 2);
    EXPECT_NE(lines[0].font, nullptr);
    EXPECT_EQ(lines[0].size, 8);
}

TEST(MissingLetters, CheckFindsThemInStringsAndInWhatIsDrawn) {
    EXPECT_THAT(said_by_check(with_stairs(
                    "\nlocal later = '日本'\nfunction draw(c) c:text(state.x and later or 'é', {0, 0}) end")),
                AllOf(HasSubstr("game.lua:2: warning"), HasSubstr("built-in font has no letter for 日 (U+65E5), 本")));
    EXPECT_THAT(said_by_check(with_stairs("function draw(c) c:text('H z', {0, 0}, { font = 'stairs.ttf' }) end")),
                HasSubstr("'stairs.ttf' has no letter for z (U+007A)\n"));
    EXPECT_EQ(said_by_check(with_stairs(
                  "function draw(c) c:text('H\\nO', {0, 0}, { font = 'stairs.ttf' }) c:text('Ω', {0, 0}) end")),
              "");
}

TEST(MissingLetters, CheckFindsThemInAnAdventure) {
    const Folder files{{"game.yaml", "kind: adventure\nname: HOSe\nfont: stairs.ttf\nload_room: [yard, start]"},
                       {"rooms/yard.yaml", "name: Sé\ncontent:\n- {type: origin, id: start, coordinates: [500, 800]}"},
                       {"stairs.ttf", staircase_font()}};
    EXPECT_THAT(said_by_check(files), HasSubstr("yard.yaml:1: warning: 'stairs.ttf' has no letter for é"));
}

} // namespace
} // namespace tickyard::testing
