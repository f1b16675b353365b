#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

TEST(Input, ANudgeComesAtOnceThenRepeats) {
    LuaRig game = flat_rig("function init() state.cell = Vector() end\n"
                           "function step(inputs) state.cell = state.cell + (inputs[1].nudge or Vector()) end",
                           "0 stick left 0 100\n30 stick left 0 0\n32 tap right\n");
    EXPECT_EQ(game.play(18)["state.cell.y"], -1);
    EXPECT_EQ(game.play(1)["state.cell.y"], -2);
    EXPECT_EQ(game.play(30).ask("state.cell:key()"), "1,-3,0");
}

TEST(Keys, OneThatNoKeyboardHasIsRefused) {
    EXPECT_EQ(lua_complaints("Game { keys = { cross = { 'Space', 'e' } } }"), "");
    EXPECT_THAT(lua_complaints("Game { keys = { cross = 'rr' } }"), HasSubstr("game.lua:1: error: Game: keys.cross"));
}

} // namespace
} // namespace tickyard::testing
