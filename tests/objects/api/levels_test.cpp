#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

TEST(Levels, ANumberNamesALevelAndFinishStopsItsClock) {
    LuaRig game = flat_rig(R"(function init(level) state.n = level or 1 end
        function step() if state.n < 3 then LoadLevel(state.n + 1) elseif Time() >= 0.5 then Finish() end
          state.clock = LevelTime() end)");
    EXPECT_EQ(game.play(90)["state.n"], 3);
    EXPECT_EQ(game["state.clock"], 0.5);
}

TEST(Levels, ALevelGetsItsCarryAgainOnARestartAndSavedOutlastsBoth) {
    LuaRig game(Folder{{"game.lua", "function init(level, carry) state.coins = carry and carry.coins or 0; state.level "
                                    "= level; saved.starts = saved.starts + 1 end"}},
                "8 tap start", {.saved = Value::Map{{"starts", 10}}});
    game.ask("MakeObject {}; LoadLevel('cave', { coins = 5 })");
    EXPECT_EQ(game.ask("state.coins = 9; Restart(); return state.level, #Objects()"), "cave, 0");
    EXPECT_EQ(game["state.coins"], 5);
    game.play(2).ask("Finish()");
    EXPECT_NEAR(game.play(3)["time"], 2.0 / 60, 1e-9);
    EXPECT_EQ(game.text("finished"), "true");
    EXPECT_EQ(game.play(2).text("finished"), "false");
    EXPECT_EQ(game.run().game().saved(), Value(Value::Map{{"starts", 14}}));
}

TEST(Levels, FilesOfEitherKindLeadToEachOtherAndAnEditKeepsTheLevel) {
    Folder files{
        {"game.lua", "function step() saved.n = 1; LoadLevel('yard.layout', 7) end"},
        {"yard.layout", "profile modern\nscript yard.lua\nbox at=0,0,-1 size=9,9,1"},
        {"yard.lua",
         "function init(_, carry) state.carry = carry + saved.n end function on_command() LoadLevel('game.lua') end"}};
    LuaRig game(files, "6 send back");
    EXPECT_EQ(game.play(4)["state.carry"], 8);
    files["yard.layout"] += "\nsky colour=1,0,0";
    game.reload(files);
    EXPECT_EQ(game.play(1).text("level"), "yard.layout");
    EXPECT_EQ(game.play(2).text("level"), "game.lua");
}

TEST(Levels, AnUndoListHoldsCopies) {
    LuaRig game("function init() state.now = { boxes = { Vector(1, 2) } }; state.undo = { table.copy(state.now) } end\n"
                "function step() state.now.boxes[1].x = 2.5; state.now.boxes[2] = 7\n"
                "  state.x, state.was = math.round(state.now.boxes[1].x), state.undo[1].boxes[1].x\n"
                "  state.count, state.key = #state.undo[1].boxes, math.round(-0.2) .. ',' .. math.round(-1.5) end");
    EXPECT_EQ(game.play(2)["state.x"], 3);
    EXPECT_EQ(std::pair(game["state.was"], game["state.count"]), std::pair(1.0, 1.0));
    EXPECT_EQ(game.text("state.key"), "0,-2");
}

} // namespace
} // namespace tickyard::testing
