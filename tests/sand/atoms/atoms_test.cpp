#include "sand/atoms/kernels.h"
#include "sand/atoms/update.h"
#include "sand/probes.h"
#include "support/sand_rig.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>
#include <hwy/targets.h>

namespace tickyard::testing {
namespace {

using namespace sand;

const Materials& built_in() {
    static const Materials materials = [] {
        LuaRig rig = sand_rig("");
        return world_of(rig).materials();
    }();
    return materials;
}

/// Boxes of every material, or of some, over several chunks each way.
Atoms jumble(Random& random, Cell size, const std::vector<std::string>& names = {}) {
    Atoms atoms(size);
    for (int box = 0; box < 40; ++box) {
        const Cell corner{random.whole(-10, size.x), random.whole(-10, size.y)};
        const Code code = names.empty() ? random_code(built_in(), random)
                                        : built_in().named(names[static_cast<std::size_t>(box) % names.size()]);
        atoms.fill({corner, corner + Cell{random.whole(1, 40), random.whole(1, 25)}}, code, {random.next()});
    }
    return atoms;
}

void step(Atoms& atoms, int tick, int threads = 1) {
    static JobPool alone(1);
    static JobPool several(3);
    std::vector<Blast> blasts;
    update(atoms, built_in(), Noise::of(5, tick), threads > 1 ? several : alone, blasts);
    atoms.take_removals();
    atoms.take_additions();
}

std::map<Code, int> counts_of(const Atoms& atoms) {
    std::map<Code, int> counts;
    atoms.area().for_each([&](Cell cell) { ++counts[atoms.code(cell)]; });
    return counts;
}

TEST(Atoms, ASleepingWorldEqualsOneForcedAwake) {
    Random random{1};
    for (const Cell size : {Cell{130, 128}, {400, 61}, {64, 189}}) {
        Atoms sleepy = jumble(random, size);
        Atoms awake = sleepy;
        for (int tick = 0; tick < 400; ++tick) {
            if (tick % 50 == 49) {
                const Cell corner{random.whole(0, size.x), random.whole(0, size.y)};
                sleepy.fill({corner, corner + Cell{3, 9}}, air, {});
                awake.fill({corner, corner + Cell{3, 9}}, air, {});
            }
            awake.wake_all();
            step(sleepy, tick);
            step(awake, tick);
            ASSERT_EQ(hash_of(sleepy), hash_of(awake)) << size.x << " on tick " << tick;
        }
    }
}

TEST(Atoms, AHoleWakesAPoolThatIsFarAlongTheRow) {
    for (const int distance : {200, 256, 257}) {
        Atoms atoms({400, 4});
        atoms.fill({{0, 3}, {400, 4}}, built_in().named("stone"), {});
        atoms.put({10, 2}, {built_in().named("water"), 0});
        step(atoms, 0);
        ASSERT_EQ(atoms.awake_cells(), 0);
        atoms.put({10 + distance, 3}, {});
        for (int tick = 1; tick < 200; ++tick) {
            step(atoms, tick);
        }
        EXPECT_EQ(atoms.code({10 + distance, 3}) != air, distance <= 256) << distance;
    }
}

TEST(Atoms, EveryVectorWidthAndThreadCountGivesTheSameBits) {
    const auto run = [](int threads) {
        Random random{2};
        Atoms atoms = jumble(random, {330, 200});
        for (int tick = 0; tick < 60; ++tick) {
            // Enough rows for it to share the work out.
            if (tick % 2 == 0) {
                atoms.wake_all();
            }
            step(atoms, tick, threads);
        }
        return std::pair(hash_of(atoms), atoms.awake_cells());
    };
    const auto usual = run(1);
    EXPECT_EQ(run(3), usual);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(run(1), usual) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Atoms, EachInstructionSetSortsARowAsTheScalarTestsDo) {
    Random random{9};
    Atoms atoms({100, 40});
    atoms.area().for_each([&](Cell cell) {
        atoms.overwrite(cell, {static_cast<Code>(random.whole(-20, 126)), static_cast<std::uint8_t>(random.next())});
    });
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        atoms.area().grown(2).for_each([&](Cell cell) {
            const RowKinds kinds = kinds_in_row(atoms, {cell.x & -chunk_side, cell.y});
            const auto has = [&](Columns columns) { return (columns >> (cell.x & (chunk_side - 1)) & 1) != 0; };
            const Atom atom = atoms.at(cell);
            EXPECT_EQ((std::array{has(kinds.air), has(kinds.liquid), has(kinds.powder), has(kinds.fixed),
                                  has(kinds.ground), has(kinds.in_body)}),
                      (std::array{atom.code == air, is_liquid(atom.code), is_powder(atom.code), is_fixed(atom.code),
                                  atom.is_ground(), atom.is_in_body()}))
                << hwy::TargetName(target);
        });
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Atoms, WhatDoesNotReactIsConservedAndComesToRest) {
    Random random{3};
    for (int round = 0; round < 4; ++round) {
        Atoms atoms = jumble(random, {random.whole(60, 140), random.whole(60, 140)},
                             {"sand", "water", "oil", "stone", "gas", "air", "snow"});
        const std::map<Code, int> before = counts_of(atoms);
        int tick = 0;
        for (; tick < 5000 && atoms.awake_cells() > 0; ++tick) {
            step(atoms, tick);
        }
        EXPECT_LT(tick, 5000);
        EXPECT_EQ(counts_of(atoms), before);
        atoms.area().for_each([&](Cell cell) { EXPECT_FALSE(sinks(atoms.code(cell), atoms.code(cell + Cell{0, 1}))); });
    }
}

TEST(Atoms, ACloneIsUntouchedByTheOriginalAndSharesWhatIsStill) {
    Random random{4};
    Atoms atoms = jumble(random, {200, 130});
    const Atoms clone = atoms;
    const Value saved = to_value(clone);
    const Hash hash = hash_of(clone);
    atoms.put({3, 3}, {built_in().named("metal"), Atom::anchored});
    EXPECT_NE(hash_of(atoms), hash);
    EXPECT_EQ(&atoms.chunk_of({3, 70}), &clone.chunk_of({3, 70}));
    step(atoms, 0);
    EXPECT_EQ(to_value(clone), saved);
    EXPECT_EQ(hash_of(from_value<Atoms>(saved)), hash);
    static_assert(sizeof(Chunk) < std::size_t{3} * chunk_side * chunk_side);
}

TEST(Atoms, AFallSpeedsUpToFourCellsATick) {
    LuaRig rig = sand_rig("fill: [{material: sand, rect: [5, 0, 1, 1]}]", "", "10, 300");
    std::vector<double> speeds;
    for (int tick = 0; tick < 40; ++tick) {
        const double before = rig["atoms.sand.y"];
        speeds.push_back(rig.play(1)["atoms.sand.y"] - before);
    }
    EXPECT_TRUE(std::ranges::is_sorted(speeds));
    EXPECT_EQ(speeds.front(), 1);
    EXPECT_EQ(speeds.back(), 4);
}

TEST(Atoms, NothingLeansInTheOpenOrAtAChunksEdge) {
    constexpr int seeds = 30;
    for (const std::string material : {"sand", "water", "lava", "gas"}) {
        for (const int middle : {64, 50}) {
            double sum = 0;
            double squares = 0;
            for (std::uint64_t seed = 0; seed < seeds; ++seed) {
                Atoms atoms({2 * middle, 40});
                const Code code = built_in().named(material);
                atoms.fill({{middle - 6, 5}, {middle + 6, 35}}, code, {seed});
                JobPool alone(1);
                std::vector<Blast> blasts;
                for (int tick = 0; tick < 40; ++tick) {
                    update(atoms, built_in(), Noise::of(seed, tick), alone, blasts);
                }
                const AtomCount tally = atom_counts({.atoms = atoms})[static_cast<std::uint8_t>(code)];
                const double lean = tally.x / static_cast<double>(tally.count) - middle;
                sum += lean;
                squares += lean * lean;
            }
            // Within three standard errors of the middle.
            EXPECT_LT(std::abs(sum), 3 * std::sqrt(squares)) << material << " at " << middle;
        }
    }
}

TEST(Atoms, ADamBreakLevelsInSeconds) {
    LuaRig rig = sand_rig("fill: [{material: water, rect: [0, 20, 40, 100]}]");
    EXPECT_NEAR(rig.play(240)["atoms.water.x"], 100, 3);
    EXPECT_EQ(rig.play(360)["atoms.awake"], 0);
    EXPECT_EQ(rig["atoms.water.y"], 110);
}

TEST(Atoms, TheBuiltInReactionsHappen) {
    struct Case {
        std::string lower, upper, made;
    };
    for (const auto& [lower, upper, made] : {Case{"lava", "water", "stone"},
                                             {"lava", "water", "steam"},
                                             {"acid", "water", "poison"},
                                             {"dirt", "acid", "gas"},
                                             {"ice", "lava", "steam"},
                                             {"fire", "snow", "water"},
                                             {"fire", "water", "steam"},
                                             {"wood", "lava", "smoke"},
                                             {"lava", "oil", "smoke"},
                                             {"fire", "gas", "smoke"},
                                             {"lava", "gunpowder", "fire"}}) {
        LuaRig rig = sand_rig(
            fmt::format("fill: [{{material: {}, rect: [0, 12, 40, 8]}}, {{material: {}, rect: [0, 4, 40, 8]}}]", lower,
                        upper),
            "", "40, 20");
        double most = 0;
        for (int round = 0; round < 20; ++round) {
            most = std::max(most, rig.play(10)["atoms." + made + ".count"]);
        }
        EXPECT_GT(most, 2) << lower << " and " << upper;
    }
}

TEST(Atoms, AFlameOnTopLightsWhatCanBurn) {
    for (const std::string fuel : {"wood", "oil", "gunpowder"}) {
        for (std::uint64_t seed = 0; seed < 3; ++seed) {
            LuaRig rig = sand_rig("fill: [{material: " + fuel +
                                      ", rect: [0, 36, 60, 4]}, {material: fire, rect: [20, 33, 20, 3]}]",
                                  "", "60, 40", {.seed = seed});
            EXPECT_LT(rig.play(1500)["atoms." + fuel + ".count"], 60) << fuel << seed;
        }
    }
}

TEST(Atoms, ASlowReactionKeepsItsRowAwake) {
    LuaRig rig = sand_rig("reactions: [{a: metal, b: ice, into: [metal, air], chance: 0.002}]\n"
                          "fill: [{material: metal, rect: [63, 0, 1, 1]}, {material: ice, rect: [64, 0, 1, 1]}]");
    EXPECT_EQ(rig.play(5000)["atoms.ice.count"], 0);
    EXPECT_EQ(rig["atoms.awake"], 0);
}

TEST(Particles, OneThrownStraightUpComesStraightDown) {
    Atoms atoms({20, 100});
    Particles particles{{{7.5f, 90.5f}, {0, -4}, {built_in().named("sand"), 0}}};
    std::vector<float> heights;
    for (int tick = 0; !particles.empty(); ++tick) {
        ASSERT_EQ(particles[0].position.x, 7.5f);
        heights.push_back(particles[0].position.y);
        fly(particles, atoms, Noise::of(0, tick));
    }
    const auto top = std::ranges::min_element(heights);
    EXPECT_LT(*top, 55);
    EXPECT_TRUE(std::is_sorted(heights.begin(), top, std::greater()) && std::is_sorted(top, heights.end()));
    EXPECT_EQ(atoms.code({7, 99}), built_in().named("sand"));
}

TEST(Particles, BlastsLoseNoAtom) {
    LuaRig rig = sand_rig("fill: [{material: dirt, rect: [0, 60, 200, 60]},"
                          " {material: sand, rect: [0, 50, 200, 10]}, {material: poison, rect: [0, 40, 200, 10]}]",
                          "0 send explode 50 58 25\n5 send explode 150 100 18\n9 send explode 0 119 20");
    EXPECT_GT(rig.play(12)["particles"], 500);
    for (int round = 0; round < 10; ++round) {
        EXPECT_EQ(rig.play(160)["atoms.dirt.count"], 12000);
        EXPECT_EQ(rig["atoms.sand.count"], 2000);
        EXPECT_EQ(rig["atoms.poison.count"], 2000);
    }
    EXPECT_EQ(rig["particles"], 0);
}

} // namespace
} // namespace tickyard::testing
