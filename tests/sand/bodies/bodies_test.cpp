#include "support/sand_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using namespace sand;

std::string crate(const std::string& name, const std::string& material, int x, int y, int side = 12) {
    return fmt::format("  - {{name: {}, type: rigid, material: {}, rect: [{}, {}, {}, {}]}}\n", name, material, x, y,
                       side, side);
}

TEST(BlockBodies, NoneEndsATickBuriedWhileThereIsRoom) {
    Random random{1};
    LuaRig rig = sand_rig("things: [{name: a, type: chest, at: [40, 60]}, {name: b, type: pickup, at: [80, 20]}]\n"
                          "emit: [{material: sand, at: [40, 0]}]",
                          "", "120, 80");
    for (int tick = 0; tick < 400; ++tick) {
        const std::string on = tick % 2 == 0 ? "things.a." : "things.b.";
        Input input;
        if (random.whole(0, 9) == 0) {
            const std::array kinds{"paint sand", "paint stone", "paint air", "paint air", "paint water"};
            input.commands = {fmt::format("{} {} {} {}", kinds[static_cast<std::size_t>(random.whole(0, 4))],
                                          rig[on + "x"], rig[on + "y"], random.whole(1, 12))};
        } else if (tick % 90 == 0) {
            input.commands = {fmt::format("crate {} 5", rig[on + "x"])};
        }
        rig.run().tick(std::array{input});
        ASSERT_EQ(rig["things.a.covered"] + rig["things.b.covered"], 0) << tick;
    }
}

TEST(BlockBodies, TheNearestFreePlaceIsTheCheapestOfAll) {
    Random random{2};
    for (int round = 0; round < 30; ++round) {
        Atoms atoms({70, 50});
        atoms.fill(atoms.area(), first_fixed, {});
        for (int hole = 0; hole < round % 6; ++hole) {
            const Cell corner{random.whole(0, 65), random.whole(0, 45)};
            atoms.fill({corner, corner + Cell{random.whole(3, 9), random.whole(3, 9)}}, air, {});
        }
        const Area from = Area::about({random.between(0, 70), random.between(0, 50)}, {5, 4});
        const auto cost = [&](Cell low) {
            const Cell move = low - from.low;
            return 4 * move.x * move.x + move.y * move.y * (move.y > 0 ? 9 : 1);
        };
        std::optional<int> least;
        atoms.area().for_each([&](Cell low) {
            if (solids_in(atoms, {low, low + from.size()}) == 0) {
                least = std::min(least.value_or(cost(low)), cost(low));
            }
        });
        const std::optional<Area> found = nearest_free_place(atoms, from);
        EXPECT_EQ(found ? std::optional(cost(found->low)) : std::nullopt, least);
    }
}

TEST(RigidBodies, AFootprintIsEachCellThatHasAnAtomOfTheBitmap) {
    Random random{3};
    const Materials materials({}, {});
    for (int round = 0; round < 200; ++round) {
        Bitmap bitmap = Bitmap::filled({random.whole(1, 90), random.whole(1, 20)}, wall);
        std::generate(bitmap.codes.begin() + 1, bitmap.codes.end(),
                      [&] { return random.whole(0, 2) == 0 ? air : wall; });
        const RigidBody body{.shape = {std::make_shared<const Shape>(bitmap, materials)},
                             .position = {random.between(-20, 140), random.between(-20, 140)},
                             .angle = round % 4 == 0 ? 0 : random.between(-7, 7)};
        const BodyFrame frame(body);
        std::vector<Cell> expected;
        frame.bounds().for_each([&](Cell cell) {
            if (bitmap.at(frame.to_bitmap(cell)) != air) {
                expected.push_back(cell);
            }
        });
        std::vector<Cell> found;
        for (const CellRow row : frame.footprint()) {
            row.for_each([&](Cell cell) { found.push_back(cell); });
        }
        ASSERT_EQ(found, expected) << round;
    }
}

TEST(RigidBodies, AStackStandsAndSleepsAndFallsWhenItsFloorGoes) {
    std::string things = "things:\n";
    for (int level = 0; level < 6; ++level) {
        things += crate(fmt::format("c{}", level), "wood", 58, 86 - 13 * level);
    }
    LuaRig rig(sand_files("fill: [{material: stone, rect: [0, 100, 200, 20]}]\n" + things),
               "150 send fill air 40 100 50 20");
    EXPECT_NEAR(rig.play(150)["things.c5.y"], 100 - 5.5 * 12, 2);
    EXPECT_NEAR(rig["things.c5.x"], 64, 1);
    EXPECT_EQ(rig["atoms.awake"], 0);
    EXPECT_TRUE(world_of(rig).state.rigid.outlines().all().empty());
    EXPECT_GT(rig.play(40)["things.c5.y"], 50);
}

TEST(RigidBodies, TheyFloatOrSinkByDensityAndThePoolThenSleeps) {
    LuaRig rig = sand_rig("fill: [{material: water, rect: [0, 80, 200, 40]}]\nthings:\n" +
                          crate("log", "wood", 40, 10) + crate("rock", "stone", 140, 10));
    EXPECT_GT(rig.play(32)["particles"], 10);
    EXPECT_NEAR(rig.play(1500)["things.log.y"], 80, 3);
    EXPECT_NEAR(rig["things.rock.y"], 114, 1.5);
    EXPECT_EQ(rig["atoms.water.count"], 8000);
    EXPECT_EQ(count_in(world_of(rig).state.atoms, {{0, 83}, {200, 120}}, [](Atom atom) { return atom.code == air; }),
              0);
    EXPECT_EQ(rig["atoms.awake"], 0);
}

TEST(RigidBodies, ARaftIsNoDam) {
    LuaRig rig =
        sand_rig("fill: [{material: water, rect: [0, 80, 200, 40]}]\nthings:\n" + crate("a", "wood", 85, 40, 30),
                 "200 send fill air 130 70 70 25");
    const Atoms& atoms = world_of(rig.play(1500)).state.atoms;
    const auto depth = [&](int x) {
        return count_in(atoms, {{x, 0}, {x + 1, 120}}, [](Atom atom) { return is_liquid(atom.code); });
    };
    EXPECT_NEAR(depth(2), depth(197), 1);
    EXPECT_EQ(rig["atoms.awake"], 0);
}

TEST(RigidBodies, SandPilesOnOneAndTheyRestOnSand) {
    LuaRig rig = sand_rig("fill: [{material: sand, rect: [0, 100, 200, 20]}]\nemit: [{material: snow, at: [60, 0], "
                          "count: 30}]\nthings:\n" +
                          crate("a", "wood", 45, 68, 30));
    EXPECT_NEAR(rig.play(400)["things.a.y"], 85, 2);
    EXPECT_LT(rig["atoms.snow.y"], 73);
}

TEST(RigidBodies, TheyBurnDissolveAndBreak) {
    LuaRig fire = sand_rig("things:\n" + crate("a", "wood", 50, 108), "9 send paint ember 56 110 2");
    EXPECT_EQ(fire.play(1200)["atoms.wood.count"], 0);
    EXPECT_EQ(fire["bodies"], 0);
    LuaRig acid = sand_rig("fill: [{material: acid, rect: [0, 100, 200, 20]}]\nthings:\n" + crate("a", "dirt", 50, 80));
    EXPECT_LT(acid.play(600)["atoms.dirt.count"], 40);
    LuaRig cut(sand_files("things:\n" + crate("a", "stone", 50, 100, 20)), "9 send fill air 55 90 3 30");
    EXPECT_EQ(cut.play(20)["bodies"], 2);
    EXPECT_EQ(cut["things.a.atoms"], 12 * 20);
    EXPECT_EQ(cut["atoms.stone.count"], 17 * 20);
}

TEST(RigidBodies, OneRestsInAHoleInTheTerrainWhereverTheTilesFall) {
    for (const int x : {20, 27, 32, 57}) {
        LuaRig rig = sand_rig(fmt::format("fill: [{{material: stone, rect: [0, 0, 200, 120]}}, {{material: air, rect: "
                                          "[{}, 35, 14, 26]}}]\nthings:\n{}",
                                          x, crate("a", "metal", x + 3, 36, 8)));
        EXPECT_NEAR(rig.play(100)["things.a.y"], 57, 0.6) << x;
    }
}

TEST(Islands, WhatIsCutLooseFallsWhateverItsSize) {
    for (const int width : {40, 64, 170}) {
        LuaRig rig = sand_rig(
            fmt::format("fill: [{{material: wood, rect: [50, 0, 2, 5]}}, {{material: stone, rect: [20, 5, {}, 64]}}]",
                        width),
            "3 send fill air 50 0 2 5");
        EXPECT_NEAR(rig.play(90)["atoms.stone.y"], 88, 1) << width;
        EXPECT_EQ(rig["atoms.stone.count"], width * 64);
    }
}

TEST(Islands, ATowerStandsUntilItsLastLegIsCut) {
    std::string fills = "fill: [{material: metal, rect: [0, 325, 640, 13]}";
    std::string cuts;
    for (int part = 0; part < 7; ++part) {
        fills +=
            fmt::format(", {{material: wood, rect: [{}, 45, 6, 280]}}, {{material: wood, rect: [170, {}, 306, 6]}}",
                        170 + 50 * part, 45 + 40 * part);
        cuts += fmt::format("{} send fill air {} 300 6 25\n", part < 6 ? part : 60, 170 + 50 * part);
    }
    LuaRig rig = sand_rig(fills + "]", cuts, "640, 338");
    EXPECT_EQ(rig.play(59)["bodies"], 0);
    const double standing = rig.play(2)["atoms.wood.y"];
    EXPECT_NEAR(rig.play(90)["atoms.wood.y"], standing + 25, 2);
}

TEST(Islands, BeyondTheMostBodiesTheyCrumbleAndNoAtomIsLost) {
    std::string fills = "fill: [{material: metal, rect: [0, 330, 640, 8]}";
    for (int row = 0; row < 12; ++row) {
        fills += fmt::format(", {{material: dirt, rect: [0, {}, 640, 1]}}", 10 + 14 * row);
        for (int column = 0; column < 48; ++column) {
            fills += fmt::format(", {{material: wood, rect: [{}, {}, 8, 8]}}", 6 + 13 * column, 11 + 14 * row);
        }
    }
    std::string cuts;
    for (int row = 0; row < 12; ++row) {
        cuts += fmt::format("1 send fill air 0 {} 640 1\n", 10 + 14 * row);
    }
    LuaRig rig = sand_rig(fills + "]", cuts, "640, 338");
    EXPECT_EQ(rig.play(20)["bodies"], 512);
    EXPECT_EQ(rig["atoms.wood.count"], 12 * 48 * 64);
}

TEST(Islands, ASpeckFallsWhenTheSandUnderItGoes) {
    LuaRig rig(
        sand_files("fill: [{material: sand, rect: [0, 20, 30, 10]}]\nemit: [{material: dirt, at: [15, 3], count: 1}]",
                   "30, 30"),
        "30 send fill air 0 20 30 10");
    EXPECT_EQ(rig.play(30)["atoms.dirt.y"], 19.5);
    EXPECT_EQ(rig.play(30)["atoms.dirt.y"], 29.5);
}

TEST(RigidBodies, BlastingOnesThatHaveTurnedMakesAndLosesNoAtom) {
    LuaRig rig = sand_rig("things:\n" + crate("a", "dirt", 50, 20, 40) + crate("b", "dirt", 85, 70, 40),
                          "40 send explode 70 90 16\n55 send explode 100 90 16\n70 send explode 60 100 20");
    for (int tick = 0; tick < 200; ++tick) {
        ASSERT_EQ(rig.play(1)["atoms.dirt.count"], 3200) << tick;
    }
}

TEST(Islands, WhatFloatsAtLoadOrIsPaintedInTheAirStays) {
    LuaRig rig = sand_rig("fill: [{material: stone, rect: [20, 20, 40, 4]}]",
                          "1 send fill metal 100 20 40 4\n3 send fill air 39 10 2 20\n4 send fill air 119 10 2 20");
    EXPECT_EQ(rig.play(60)["atoms.stone.y"], 22);
    EXPECT_EQ(rig["atoms.metal.y"], 22);
}

TEST(Characters, TheyWalkUpFourCellsAndNoMore) {
    for (const int rise : {4, 5}) {
        LuaRig rig =
            sand_rig(fmt::format("fill: [{{material: stone, rect: [60, {}, 140, {}]}}]\nplayers: [{{at: [30, 114]}}]",
                                 120 - rise, rise),
                     "0 stick left 100 0");
        EXPECT_EQ(rig.play(60)["players.1.x"] > 70, rise == 4);
    }
}

TEST(Characters, AHeldJumpGoesHigherAndALatePressStillCounts) {
    const auto height = [](const std::string& script) {
        LuaRig rig = sand_rig("fill: [{material: stone, rect: [0, 100, 40, 20]}]\nplayers: [{at: [37, 94]}]", script);
        double top = 94;
        for (int tick = 0; tick < 60; ++tick) {
            top = std::min(top, rig.play(1)["players.1.y"]);
        }
        return 94 - top;
    };
    EXPECT_NEAR(height("2 press cross"), 42, 3);
    EXPECT_LT(height("2 tap cross"), 20);
    EXPECT_GT(height("2 stick left 100 0\n11 press cross"), 35);
    EXPECT_EQ(height("2 stick left 100 0\n17 tap cross"), 0);
}

TEST(Characters, TheySwimUpAndDigOut) {
    LuaRig swimmer =
        sand_rig("fill: [{material: water, rect: [0, 60, 200, 60]}]\nplayers: [{at: [50, 110]}]", "0 stick left 0 100");
    EXPECT_EQ(swimmer.play(5).text("players.1.swimming"), "true");
    EXPECT_LT(swimmer.play(90)["players.1.y"], 64);
    LuaRig buried = sand_rig("players: [{at: [50, 114]}]", "2 send fill sand 0 70 200 50");
    EXPECT_GT(buried.play(10)["players.1.covered"], 0);
    EXPECT_EQ(buried.play(200)["players.1.covered"], 0);
    EXPECT_EQ(buried["atoms.sand.count"], 10000);
}

TEST(Characters, TheyCatchFireAndWaterPutsItOut) {
    LuaRig rig = sand_rig("players: [{at: [50, 114]}]",
                          "2 send paint fire 50 114 4\n60 send paint water 50 114 4\n70 send paint poison 50 114 4");
    EXPECT_EQ(rig.play(59).text("players.1.burning"), "true");
    EXPECT_NEAR(rig["players.1.health"], 93.3, 0.5);
    EXPECT_EQ(rig.play(5).text("players.1.burning"), "false");
    EXPECT_EQ(rig.text("players.1.poisoned"), "false");
    EXPECT_EQ(rig.play(10).text("players.1.poisoned"), "true");
    EXPECT_EQ(rig.text("players.1.wet"), "true");
}

TEST(Characters, TheyPushACrate) {
    LuaRig rig = sand_rig("players: [{at: [30, 114]}]\nthings:\n" + crate("a", "wood", 50, 108), "0 stick left 100 0");
    EXPECT_GT(rig.play(150)["things.a.x"], 90);
    EXPECT_LT(rig["players.1.x"], rig["things.a.x"]);
}

} // namespace
} // namespace tickyard::testing
