#include "support/lua_rig.h"
#include "support/playtest.h"
#include "timeline/input_script_writer.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* counting = R"(
Game { actions = { pause = { "escape", "start" }, left = { "a", "l1" }, fire = "mouse_left" } }
function init() state.log, state.typed, state.wheel = "", "", 0 end
function step(inputs)
  local input = inputs[1]
  for _, name in ipairs { "pause", "left", "fire", "start" } do
    if input.pressed[name] then state.log = state.log .. "+" .. name end
    if input.released[name] then state.log = state.log .. "-" .. name end
  end
  state.typed, state.wheel = state.typed .. input.text, state.wheel + input.wheel
end)";

std::string log_of(const std::string& script) {
    return LuaRig(counting, script).play(8).text("state.log");
}

TEST(Actions, ArePressedByNameOrByAPadsButton) {
    EXPECT_EQ(log_of("0 tap pause\n2 tap fire"), "+pause-pause+fire-fire");
    EXPECT_EQ(log_of("0 tap start"), "+pause+start-pause-start");
    EXPECT_EQ(log_of("0 press pause\n2 tap start\n5 release pause"), "+pause+start-start-pause");
}

TEST(Actions, AKeyThatStandsForAButtonDoesNotPressThem) {
    EXPECT_EQ(log_of("0 tap start_key"), "+start-start");
}

TEST(Actions, OneWithAButtonsNameIsThatButton) {
    EXPECT_EQ(log_of("0 tap left\n2 tap l1"), "+left-left+left-left");
}

TEST(Actions, AnEditThatAddsOneLeavesTheOthersHeld) {
    LuaRig rig(counting, "0 press pause");
    rig.play(2);
    std::string edited = counting;
    edited.replace(edited.find("pause ="), 0, "aim = 'q', ");
    rig.reload({{"game.lua", edited}});
    rig.run().tick(std::array{Input{.actions = {"pause"}}});
    EXPECT_EQ(rig.text("state.log"), "+pause");
}

TEST(Actions, AreListedInTheHelpButForThoseOfMenus) {
    LuaRig rig(R"(Game { actions = { use_item = "e", jump = "space" }, controls = { jump = "leap" } }
                  function step() ShowMenu("x") end)");
    std::vector<std::string> rows;
    for (const Control& control : rig.run().content().controls({})) {
        rows.push_back(control.name + ":" + control.action);
    }
    EXPECT_THAT(rows, ::testing::ElementsAre("jump:leap", "use_item:use item"));
}

TEST(Actions, MistakesAreNamed) {
    EXPECT_THAT(lua_complaints("Game { actions = { pause = 'esc' } }"), HasSubstr("did you mean 'escape'"));
    EXPECT_THAT(lua_complaints("Game { actions = { 'space' } }"), HasSubstr("needs a name"));
    EXPECT_THAT(lua_complaints("Game { actions = { ['two words'] = 'q' } }"), HasSubstr("cannot be called"));
    EXPECT_THAT(lua_complaints("Game { actions = { jump = 'q' } } function step(i) return i[1].held.jmup end"),
                HasSubstr("did you mean 'jump'"));
    EXPECT_THAT(LuaRig(counting, "0 tap pasue").complaints(1), HasSubstr("did you mean 'pause'"));
    const auto with_many = [](int count) {
        return lua_complaints(
            fmt::format("local a = {{}} for i = 1, {} do a['act' .. i] = 'q' end Game {{ actions = a }}", count));
    };
    EXPECT_EQ(with_many(28), "");
    EXPECT_THAT(with_many(29), HasSubstr("at most 28"));
}

TEST(Typing, ComesWithTheWheelForOneTick) {
    LuaRig rig(counting, "0 type \"Zoë #7\"\n0 type \"!\"\n1 wheel 3\n3 wheel -1");
    rig.play(6);
    EXPECT_EQ(rig.text("state.typed"), "Zoë #7!");
    EXPECT_EQ(rig["state.wheel"], 2);
}

TEST(Typing, IsWantedOnlyWhileAScriptReadsIt) {
    LuaRig rig("function step(inputs) if inputs[1].held.cross then state.last = inputs[1].text end end",
               "2 press cross\n3 type \"x\"\n5 release cross");
    std::string wanted;
    for (int tick = 0; tick < 7; ++tick) {
        wanted += rig.play(1).run().game().input_mode(0).reads_text ? '1' : '0';
    }
    EXPECT_EQ(wanted, "0011100");
}

TEST(Typing, WhatIsRecordedAsATestIsTypedAgain) {
    const std::string text = "a \"#b\" # \"";
    Input held;
    const std::string lines = input_lines("0", held, {.actions = {"pause"}, .text = text, .wheel = -2});
    LuaRig rig(counting, lines);
    rig.play(2);
    EXPECT_EQ(rig.text("state.typed"), text);
    EXPECT_EQ(rig["state.wheel"], -2);
    EXPECT_EQ(rig.text("state.log"), "+pause");
}

TEST(WindowRequests, LeaveWithTheTickThatMadeThem) {
    LuaRig rig(
        "function init() SetVolume('music', 0.5) end function step(i) if i[1].pressed.cross then Quit(2) end end",
        "2 tap cross");
    const std::vector<WindowRequest> first = rig.play(1).run().requests();
    ASSERT_EQ(first.size(), 1);
    EXPECT_EQ(first[0].kind, WindowRequest::Kind::music);
    EXPECT_EQ(first[0].value, 0.5f);
    EXPECT_TRUE(rig.play(1).run().requests().empty());
    EXPECT_EQ(rig.play(1).run().requests().at(0).player, 1);
    EXPECT_THAT(lua_complaints("function step() Preferences() end"), HasSubstr("only be used in draw"));
}

} // namespace
} // namespace tickyard::testing
