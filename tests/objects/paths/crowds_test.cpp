// Many movers with one goal. Under the sync test, each tick is also run with flow fields that are made afresh.
#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

const std::string crowd_helpers = R"(Game { pixels = { 320, 180 } }
    function wall(x, y, half, name)
      MakeObject { name = name, posori = { position = { x, y } }, collider = { box = half, solid = true } }
    end
    function cage(x, y)
      wall(x, y - 30, { 32, 2 }) wall(x - 30, y, { 2, 32 }) wall(x + 30, y, { 2, 32 }) wall(x, y + 30, { 32, 2 }, "door")
    end
    function crowd(x, y, speed)
      for i = 1, 14 do
        MakeObject { posori = { position = { x + i, y } }, collider = { sphere = 4 },
                     locomotion = { goal = "player", speed = speed, near = 2 } }
      end
    end
    function furthest()
      local most = 0
      for each in Each("locomotion") do
        most = math.max(most, each.posori.position:distance(Object("player").posori.position))
      end
      return math.round(most)
    end
    function init() MakeObject { name = "player", posori = { position = { 160, 90 } } } build() end
)";

LuaRig crowd_rig(const std::string& build, bool sync) {
    return LuaRig(Folder{{"game.lua", crowd_helpers + "function build() " + build + " end"}}, "", {}, sync);
}

TEST(Crowds, OneThatIsShutOutWaitsAtTheWallAndGoesInWhenTheDoorOpens) {
    LuaRig game = crowd_rig("cage(160, 90) crowd(140, 20, 300)", true);
    EXPECT_LE(std::stoi(game.play(40).ask("furthest()")), 37);
    EXPECT_GE(std::stoi(game.ask("furthest()")), 36);
    game.ask("Destroy('door')");
    EXPECT_LE(std::stoi(game.play(70).ask("furthest()")), 2);
}

TEST(Crowds, OneThatIsShutInGoesToTheNearestSideOfItsCage) {
    LuaRig game = crowd_rig("cage(60, 90) crowd(40, 75, 300)", false);
    EXPECT_EQ(game.play(40).ask("furthest()"), "76");
    game.ask("Object('door').posori.position.x = 0");
    EXPECT_LE(std::stoi(game.play(90).ask("furthest()")), 2);
}

TEST(Crowds, OneFindsAWayThatIsTooLongForASearchOfItsOwn) {
    // The goal is behind the bottom of a cup that holds more places than one search tries.
    LuaRig game = crowd_rig("wall(130, 90, { 2, 200 }) wall(-120, -110, { 250, 2 }) wall(-120, 290, { 250, 2 }) "
                            "crowd(-300, 90, 900)",
                            false);
    EXPECT_LE(std::stoi(game.play(150).ask("furthest()")), 2);
}

TEST(Crowds, OneFollowsAGoalThatIsTooNearAWallToStandOn) {
    LuaRig game = crowd_rig("wall(157, 90, { 2, 40 }) crowd(100, 90, 300)", true);
    EXPECT_LE(std::stoi(game.play(60).ask("furthest()")), 5);
}

TEST(Crowds, WalkersGoUpStairsAndRoundAPit) {
    LuaRig game(Folder{{"game.layout", "script a.lua\nspawn s at=-9,-9,0\nbox at=-7,0,-1 size=8,24,1\n"
                                       "box at=7,0,-1 size=8,24,1\nbox at=0,10,-1 size=6,4,1\n"
                                       "box at=7,-6,0 size=4,4,0.25\nbox at=7,-7,0 size=4,2,0.5\n"},
                       {"a.lua", R"(function init() for i = 1, 14 do
                          MakeObject { posori = { position = { -7, -i / 2, 0.9 } }, collider = { capsule = { 0.3, 0.6 } },
                                       locomotion = { goal = { 7, -7, 0.5 }, speed = 12, near = 0.3 } } end end
                        function step()
                          state.arrived = 0
                          for each in Each() do state.arrived = state.arrived + (each.locomotion.arrived and 1 or 0) end
                        end)"}},
                "", {}, false);
    EXPECT_EQ(game.play(300)["state.arrived"], 14);
}

} // namespace
} // namespace tickyard::testing
