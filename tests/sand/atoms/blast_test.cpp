#include "support/sand_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

/// Some wood and a player are east of a wall, and a blast goes off west of it.
LuaRig blast_beside(const std::string& wall) {
    return sand_rig("fill: [{material: metal, rect: [0, 110, 200, 10]}, " + wall +
                        "{material: wood, rect: [62, 104, 6, 6]}]\nplayers: [{at: [72, 104]}]",
                    "5 send explode 46 100 40");
}

TEST(Blast, AWallThatSurvivesItShieldsWhatIsBehind) {
    for (const int thickness : {1, 8}) {
        LuaRig rig = blast_beside(fmt::format("{{material: metal, rect: [50, 0, {}, 110]}}, ", thickness));
        EXPECT_EQ(rig.play(7)["players.1.health"], 100) << thickness;
        EXPECT_EQ(rig["players.1.vx"], 0);
        EXPECT_EQ(rig.text("players.1.burning"), "false");
        EXPECT_EQ(rig["atoms.wood.count"], 36);
    }
}

TEST(Blast, NorDoesAShotDigThroughSuchAWall) {
    for (const int thickness : {0, 1, 4}) {
        const std::string metal =
            thickness > 0 ? fmt::format("{{material: metal, rect: [100, 0, {}, 110]}}, ", thickness) : "";
        LuaRig rig =
            sand_rig(fmt::format("fill: [{{material: metal, rect: [0, 110, 200, 10]}}, {}{{material: dirt, rect: [{}, "
                                 "40, 10, 70]}}]\nplayers: [{{at: [92, 104], abilities: [digger]}}]",
                                 metal, 100 + thickness),
                     "5 press r2");
        const double before = rig["atoms.dirt.x"];
        EXPECT_EQ(rig.play(120)["atoms.dirt.x"] == before, thickness > 0) << thickness;
    }
}

TEST(Blast, WithNoWallOrOneThatItDestroysItHurts) {
    for (const std::string wall : {"", "{material: dirt, rect: [50, 90, 2, 20]}, "}) {
        LuaRig rig = blast_beside(wall);
        EXPECT_LT(rig.play(7)["players.1.health"], 100) << wall;
        EXPECT_LT(rig["atoms.wood.count"], 36) << wall;
    }
}

} // namespace
} // namespace tickyard::testing
