// Finding a way to a goal, and knowing that it is reached.
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

/// Bodies, from different starts, make for the far side of a wall that has one gap. Returns the share that arrive.
double arrivals(int count, const std::string& collider, double gap, double gap_at, double yaw) {
    LuaRig game(Folder{{"game.lua", fmt::format(R"(Game {{ pixels = {{ 320, 180 }} }}
        local function place(x, y) return Vector(x, y):turned({3}) end
        local function wall(x, y, half)
          MakeObject {{ posori = {{ position = place(x, y), orientation = {{ yaw = {3} }} }},
                        collider = {{ box = half, solid = true }} }}
        end
        function init()
          wall(0, {2} - {1} / 2 - 60, {{ 8, 60 }}) wall(0, {2} + {1} / 2 + 60, {{ 8, 60 }})
          wall(0, -70, {{ 90, 4 }}) wall(0, 70, {{ 90, 4 }}) wall(-90, 0, {{ 4, 70 }}) wall(90, 0, {{ 4, 70 }})
          for i = 0, {4} - 1 do
            MakeObject {{ posori = {{ position = place(-50, -40 + i) }}, collider = {0},
                          locomotion = {{ goal = place(60, -40), speed = 150 }} }}
          end
        end
        function step()
          state.arrived = 0
          for each in Each("locomotion") do state.arrived = state.arrived + (each.locomotion.arrived and 1 or 0) end
        end)",
                                                collider, gap, gap_at, yaw, count)}},
                "", {}, false);
    return game.play(150)["state.arrived"] / count;
}

TEST(Paths, ADoorIsFoundWheneverTheBodyFitsAloneOrInACrowd) {
    for (const int count : {8, 16}) {
        for (const double gap_at : {16.0, 18.3, 21.7}) {
            for (const double gap : {12.8, 13.2, 14.0, 16.0}) {
                EXPECT_EQ(arrivals(count, "{ box = 6.5 }", gap, gap_at, 0), gap > 13 ? 1 : 0)
                    << count << " " << gap << " " << gap_at;
                for (const double yaw : {0, 25}) {
                    EXPECT_EQ(arrivals(count, "{ sphere = 6.5 }", gap, gap_at, yaw), gap > 13 ? 1 : 0)
                        << count << " " << gap << " " << gap_at << " " << yaw;
                }
            }
        }
    }
}

const std::string yard = "profile modern\nspawn s at=0,-20,0\nbox at=0,0,-1 size=50,50,1\n";

TEST(Paths, AWalkerAndAFighterFitThroughANarrowDoorway) {
    for (const double x : {0.0, 0.13, 0.25, 0.31}) {
        for (const double gap : {0.55, 0.64, 0.8}) {
            const std::string door =
                fmt::format("box at={},0,0 size=30,0.3,3 repeat=2 step={},0,0\n", x - 15 - gap / 2, 30 + gap);
            LuaRig game({{"game.layout", "spawn p at=3,2,0\n" + yard + door +
                                             "object g at=-3,-3,0.9 collider.capsule=0.3,0.6 locomotion.goal=-3,3,0.9\n"
                                             "fighter f at=2,-1.5,0"}},
                        "", {}, false);
            EXPECT_EQ(game.play(400).text("objects.g.locomotion.arrived") == "true", gap > 0.6) << x << " " << gap;
            EXPECT_EQ(game["fighters.f.y"] > 0.5, gap > 0.6) << x << " " << gap;
        }
    }
}

TEST(Paths, ArrivedIsNeverTrueThroughAFloorOrAWall) {
    const std::string walker = "object g at=0,-3,0.9 collider.capsule=0.3,0.6 locomotion.near=1.5 locomotion.goal=";
    for (const std::string& between :
         {"box at=0,0,2 size=8,8,0.1\n" + walker + "0,0,2.1", "box at=0,-0.3,0 size=60,0.1,3\n" + walker + "0,0,0.9"}) {
        LuaRig game({{"game.layout", yard + between}}, "", {}, false);
        EXPECT_EQ(game.play(120).text("objects.g.locomotion.arrived"), "false") << between;
    }
    EXPECT_EQ(LuaRig({{"game.layout", yard + walker + "0,0,0"}}).play(120).text("objects.g.locomotion.arrived"),
              "true");
}

} // namespace
} // namespace tickyard::testing
