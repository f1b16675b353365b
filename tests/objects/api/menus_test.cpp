#include "support/lua_rig.h"
#include "support/playtest.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* options_menu = R"(
function init() state.presses, state.backs, state.speed, state.name, state.sent = 0, 0, 3, "", "" end
function step()
  local menu = ShowMenu("Options " .. state.presses)
  menu:text("Some words")
  if menu:button("Press") then state.presses = state.presses + 1 end
  assert(not menu:button("Locked", { enabled = false }))
  state.on = menu:toggle("Toggle", state.on)
  state.speed = menu:slider("Speed", state.speed, { low = 1, high = 5, step = 1 })
  state.mode = menu:list("Mode", state.mode, { "Easy", "Hard", "Cruel" })
  state.name = menu:field("Name", state.name, { length = 4 })
  menu:volume("Music", "music")
  if menu.submitted then state.sent = state.name end
  if menu.back then state.backs = state.backs + 1 end
end)";

/// Each line two ticks after the one before.
std::string one_by_one(std::string_view steps) {
    std::string script;
    for (const std::string_view step : split(steps, ';')) {
        script += fmt::format("+2 {}\n", step);
    }
    return script;
}

/// The middle of a line of text in the picture, as a pointer counts it.
Vec2 place_of(const LuaRig& rig, std::string_view words, Vec2 screen = {320, 180}) {
    const Scene scene = rig.scene();
    const std::vector<Text>& texts = scene.overlays.back().texts;
    const auto found = std::ranges::find(texts, words, &Text::text);
    EXPECT_NE(found, texts.end()) << words;
    return found != texts.end() ? found->at.offset + screen * 0.5f : Vec2{};
}

void point(LuaRig& rig, Vec2 at, bool down) {
    Input input{.pointer = Pointer::at(at)};
    input.buttons.set(Button::r2, down);
    rig.run().tick(std::array{input});
}

void click(LuaRig& rig, Vec2 at) {
    point(rig, at, true);
    point(rig, at, false);
}

TEST(Menus, TheFocusPassesOverTextAndWhatIsGreyAndGoesRound) {
    LuaRig rig = flat_rig(options_menu, one_by_one("tap down;tap up;tap up"));
    EXPECT_EQ(rig.play(1).text("menu.focus"), "Press");
    EXPECT_EQ(rig.play(2).text("menu.focus"), "Toggle");
    EXPECT_EQ(rig.play(4).text("menu.focus"), "Music");
}

TEST(Menus, EveryRowWorksFromAPad) {
    LuaRig rig = flat_rig(
        options_menu,
        one_by_one(
            "tap cross;tap cross;tap down;tap cross;tap down;tap right;tap right;tap right;"
            "tap down;tap left;tap circle;tap down;tap cross;tap right;tap cross;tap up;tap cross;tap down;tap cross;"
            "tap up;tap left;tap cross"));
    rig.play(50);
    EXPECT_EQ(rig["state.presses"], 2);
    EXPECT_EQ(rig.text("state.on"), "true");
    EXPECT_EQ(rig.ask("state.speed"), "5");
    EXPECT_EQ(rig.text("state.mode"), "Cruel");
    EXPECT_EQ(rig["state.backs"], 1);
    EXPECT_EQ(rig.text("state.sent"), "Bb");
}

TEST(Menus, AFieldCountsCharactersAndNotBytes) {
    LuaRig rig = flat_rig(options_menu, one_by_one("tap up;tap up;type \"añö日本\";tap erase;tap submit accept"));
    EXPECT_FALSE(rig.play(3).run().game().input_mode(0).only_text);
    EXPECT_TRUE(rig.play(2).run().game().input_mode(0).only_text);
    EXPECT_EQ(rig.play(2).text("state.name"), "añö日");
    EXPECT_EQ(rig.play(4).text("state.sent"), "añö");
}

TEST(Menus, ThePointerActsOnWhatWasDrawn) {
    for (const bool is_flat : {true, false}) {
        const Vec2 screen = is_flat ? Vec2{320, 180} : Vec2{1280, 720};
        LuaRig rig = is_flat ? flat_rig(options_menu) : LuaRig(options_menu);
        rig.play(1);
        EXPECT_TRUE(rig.run().game().uses_pointer());
        for (const char* row : {"Locked", "Press", "Toggle", "Easy", "Name", "Q", "Done"}) {
            click(rig, place_of(rig, row, screen));
        }
        EXPECT_EQ(rig["state.presses"], 1);
        EXPECT_EQ(rig.text("state.on"), "true");
        EXPECT_EQ(rig.text("state.mode"), "Hard");
        EXPECT_EQ(rig.text("state.sent"), "Q");
    }
}

TEST(Menus, AKnobFollowsADragOffItsRow) {
    LuaRig rig = flat_rig(options_menu);
    point(rig, place_of(rig.play(1), "3") - Vec2{40, 0}, true);
    point(rig, {0, 0}, true);
    EXPECT_EQ(rig["state.speed"], 1);
    point(rig, {319, 0}, true);
    point(rig, {319, 0}, false);
    point(rig, {0, 0}, false);
    EXPECT_EQ(rig["state.speed"], 5);
}

TEST(Menus, AMouseThatLiesStillLeavesTheFocusToTheKeys) {
    LuaRig probe = flat_rig(options_menu);
    const Vec2 at = place_of(probe.play(1), "Mode");
    LuaRig rig =
        flat_rig(options_menu, fmt::format("0 point {0} {1}\n5 tap down\n10 point {2} {1}", at.x, at.y, at.x + 1));
    EXPECT_EQ(rig.play(9).text("menu.focus"), "Toggle");
    EXPECT_EQ(rig.play(2).text("menu.focus"), "Mode");
}

TEST(Menus, AVolumeIsTheViewersOwn) {
    LuaRig rig = flat_rig(options_menu, one_by_one("tap up;tap left"));
    const std::vector<WindowRequest> asked = rig.play(5).run().requests();
    ASSERT_EQ(asked.size(), 1);
    EXPECT_EQ(asked[0].player, 0);
    EXPECT_TRUE(asked[0].relative);
    EXPECT_EQ(asked[0].value, -0.1f);
    Scene scene;
    rig.run().game().view(scene, {.preferences = {.music = 0.35f}});
    EXPECT_EQ(std::ranges::count(scene.overlays.back().texts, "35%", &Text::text), 1);
}

TEST(Menus, APressDoesNotFallThroughToTheNextScreen) {
    LuaRig rig = flat_rig(R"(
        function step()
          if not state.first then state.first = ShowMenu("Level 1"):button("Go") end
          if state.first and not state.second then state.second = ShowMenu("Level 2"):button("Go") end
        end)",
                          "2 press accept");
    EXPECT_EQ(rig.play(40).text("state.second"), "false");
    EXPECT_EQ(rig.text("menu.title"), "Level 2");
}

TEST(Menus, ALongOneKeepsItsFocusInThePicture) {
    LuaRig rig =
        flat_rig("function step() local menu = ShowMenu('Levels') for i = 1, 40 do menu:button('Level ' .. i) end end");
    rig.play(1);
    for (int notch = 0; notch < 45; ++notch) {
        rig.run().tick(std::array{Input{.wheel = -1}});
        const Vec2 at = place_of(rig, rig.text("menu.focus"));
        EXPECT_TRUE(at.y > 10 && at.y < 170) << at.y;
    }
    EXPECT_EQ(rig.text("menu.focus"), "Level 40");
}

TEST(Menus, EachPlayerWorksTheirOwn) {
    LuaRig rig({{"game.lua", R"(function step()
                                  for player = 1, 2 do
                                    if ShowMenu("Ready?", { player = player }):button("Yes") then state.ready = player end
                                  end
                                end)"}},
               "2 p2 tap accept", {.players = 2});
    EXPECT_EQ(rig.play(4)["state.ready"], 2);
}

TEST(Menus, RandomInputStaysInSync) {
    for (const char* picture : {"{ 320, 180 }", "{ 40, 30 }"}) {
        LuaRig rig(Folder{{"game.lua", fmt::format("Game {{ pixels = {} }}\n{}", picture, options_menu)}});
        Random random{7};
        for (int tick = 0; tick < 400; ++tick) {
            const auto some = [&] { return static_cast<std::uint16_t>(random.next()); };
            const std::uint16_t first = some();
            rig.run().tick(std::array{Input{.buttons = {static_cast<std::uint16_t>(first & some())},
                                            .pointer = Pointer::at({random.between(0, 320), random.between(0, 180)}),
                                            .text = tick % 9 == 0 ? "é" : "",
                                            .wheel = static_cast<std::int8_t>(random.whole(-2, 2))}});
            rig.scene();
        }
        EXPECT_EQ(rig.complaints(1), "");
        EXPECT_GT(rig["state.backs"], 0);
    }
}

TEST(Menus, MistakesAreNamed) {
    EXPECT_THAT(lua_complaints("function draw() ShowMenu('x') end"), HasSubstr("change the game in step"));
    EXPECT_THAT(lua_complaints("local m function init() m = ShowMenu('x') end function step() m:button('y') end"),
                HasSubstr("on every tick"));
    EXPECT_THAT(lua_complaints("function step() ShowMenu():list('x', 1, {}) end"), HasSubstr("nothing to choose"));
    EXPECT_THAT(lua_complaints("function step() ShowMenu():slider('x', 1, { low = 1 }) end"),
                HasSubstr("more than low"));
}

TEST(Menus, GoingBackFindsTheFocusAndGoingOnStartsAtTheTop) {
    for (const char* titles : {"'Title', 'Sure?'", "'', ''", "'', 'Sure?'", "'Title', ''"}) {
        LuaRig game = flat_rig(fmt::format(R"(
            local titles = {{ {} }}
            function step()
              local menu = ShowMenu(titles[state.asking and 2 or 1])
              menu:text("Words")
              if state.asking then
                menu:button("No"); menu:button("Yes")
                state.asking = not menu.back
              else
                menu:button("Play")
                state.asking = menu:button("Erase")
              end
              state.focus = menu.focus
            end)",
                                           titles),
                               one_by_one("tap down;tap accept;tap down;tap back;tap accept"));
        for (const char* focus : {"Play", "Erase", "No", "Yes", "Erase", "No"}) {
            EXPECT_EQ(game.play(2).text("menu.focus"), focus) << titles;
        }
    }
}

TEST(Menus, TheArrowsOfAListPointApart) {
    LuaRig game = flat_rig("function step() ShowMenu():list('Mode', 1, { 1, 2 }) end");
    std::vector<Panel> bars = game.play(1).scene().overlays.back().panels;
    std::erase_if(bars, [](const Panel& each) { return each.angle == 0; });
    ASSERT_EQ(bars.size(), 4);
    std::ranges::sort(bars, {}, [](const Panel& each) { return std::pair(each.at.offset.x, each.at.offset.y); });
    // The upper stroke of "<" rises to the right, and that of ">" falls.
    EXPECT_LT(bars[0].angle, 0);
    EXPECT_GT(bars[2].angle, 0);
}

TEST(Menus, ItWarnsOfLettersThatItCannotDraw) {
    EXPECT_THAT(lua_complaints("function step() ShowMenu():button(utf8.char(0x65e5)) end"), HasSubstr("U+65E5"));
}

} // namespace
} // namespace tickyard::testing
