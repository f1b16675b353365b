#include "core/disk.h"
#include "sand/arena/loot.h"
#include "sand/arena/shots.h"
#include "support/sand_rig.h"

#include <fmt/format.h>

namespace tickyard::testing {
namespace {

using namespace sand;
using ::testing::ElementsAre;

std::string range(const std::string& abilities, const std::string& more = "") {
    return fmt::format("{}players: [{{at: [20, 104], abilities: [{}]}}]\n{}", floor_of_metal, abilities, more);
}

std::string revolver(const std::string& perks) {
    return "{id: revolver, perks: [" + perks + "]}";
}

std::string dummy(const std::string& name, int x, int y = 104) {
    return fmt::format("{{name: {}, type: enemy, at: [{}, {}], health: 1000, abilities: []}}", name, x, y);
}

const Loadout& loadout_of(LuaRig& rig) {
    return world_of(rig).state.players[0].loadout;
}

std::vector<std::string> fires(const std::string& perks) {
    LuaRig rig = sand_rig(range(revolver(perks)));
    return describe(loadout_of(rig).weapons[0], world_of(rig).design().armoury);
}

TEST(Perks, OrderIsTheProgram) {
    EXPECT_THAT(fires("explosion"), ElementsAre("Revolver: 14 damage", "then Explosion: blast 14"));
    EXPECT_THAT(fires("multi_shot, explosion"), ElementsAre("Revolver: 14 damage", "then 3 × Explosion: blast 14"));
    EXPECT_THAT(fires("explosion, multi_shot"), ElementsAre("3 × Revolver: 14 damage", "then Explosion: blast 14"));
    EXPECT_THAT(fires("multi_shot, on_hit, {id: explosion, level: 2}"),
                ElementsAre("3 × Revolver: 14 damage", "  on hit → Explosion: blast 19"));
    EXPECT_THAT(fires("timer, multi_shot, on_end, explosion"),
                ElementsAre("Revolver: 14 damage", "  on timer → 3 × Revolver: 14 damage",
                            "    at its end → Explosion: blast 14"));
    EXPECT_THAT(fires("on_hit, large_clip"), ElementsAre("Revolver: 14 damage"));
}

TEST(Perks, AClipEmptiesAndReloadsAtItsRate) {
    LuaRig rig = sand_rig(range(revolver("large_clip")), "0 press r2");
    // 3.5 shots a second is 17.14 ticks a shot, and the fractions add up.
    EXPECT_EQ(rig.play(8 * 17 + 1)["players.1.shots"], 8);
    EXPECT_EQ(rig.play(1)["players.1.shots"], 9);
    EXPECT_EQ(rig["players.1.abilities.1.ammo"], 0);
    EXPECT_EQ(rig.play(59)["players.1.shots"], 9);
    EXPECT_EQ(rig.play(1)["players.1.abilities.1.ammo"], 8);
}

TEST(Perks, PierceHomingAndBounceReachWhatAPlainShotDoesNot) {
    const auto damage = [](const std::string& perks, const std::string& aim, const std::string& things) {
        LuaRig rig(sand_files(range(revolver(perks), "things: [" + things + "]")),
                   "0 stick right " + aim + "\n0 tap r2");
        return 1000 - rig.play(45)["things.far.health"];
    };
    const std::string row = dummy("near", 60) + "," + dummy("far", 120);
    EXPECT_EQ(damage("", "100 0", row), 0);
    EXPECT_EQ(damage("pierce", "100 0", row), 14);
    EXPECT_EQ(damage("", "100 50", dummy("far", 150)), 0);
    EXPECT_EQ(damage("homing", "100 50", dummy("far", 150)), 14);
    EXPECT_EQ(damage("", "-100 0", dummy("far", 60)), 0);
    EXPECT_EQ(damage("bounce", "-100 0", dummy("far", 60)), 14);
}

TEST(Perks, ARunawayCombinationMeetsItsCaps) {
    LuaRig rig =
        sand_rig(range(revolver("{id: multi_shot, level: 999}, {id: timer, level: 999}, {id: water_trail, level: 9}, "
                                "{id: on_end, level: 999}, {id: rapid_fire, level: 999}, {id: shrapnel, level: 999}")),
                 "0 stick right 50 100\n0 press r2");
    double most = 0;
    for (int tick = 0; tick < 40; ++tick) {
        most = std::max(most, rig.play(1)["bullet_count"]);
    }
    EXPECT_GT(most, 300);
    EXPECT_LE(most, most_shots);
}

TEST(Abilities, TheyDigSprayDashAndPush) {
    LuaRig digger =
        sand_rig("fill: [{material: stone, rect: [30, 0, 30, 120]}]\nplayers: [{at: [20, 114], abilities: [digger]}]",
                 "0 stick left 100 0\n0 press r2");
    EXPECT_GT(digger.play(120)["players.1.x"], 70);
    EXPECT_EQ(digger["atoms.stone.count"], 3600);
    EXPECT_GT(sand_rig(range("sprayer"), "0 press r2").play(60)["atoms.water.count"], 50);
    EXPECT_GT(sand_rig(range("dash"), "2 stick right 100 10\n2 tap r2").play(40)["players.1.x"], 65);
    EXPECT_GT(sand_rig(range("shotgun", "things: [{name: a, type: rigid, material: metal, rect: [40, 102, 4, 8]}]"),
                       "9 tap r2")
                  .play(60)["things.a.x"],
              44);
}

TEST(Loadouts, NoCommandsMakeOrLoseALevelOrDodgeTheCooldown) {
    const auto levels = [](const Loadout& loadout) {
        std::map<std::string, int> totals;
        for (const Weapon& weapon : loadout.weapons) {
            for (const std::optional<Stack>& stack : weapon.perks) {
                totals[stack ? stack->id : "bounce"] += stack ? stack->level : 0;
            }
        }
        return totals;
    };
    Random random{1};
    LuaRig rig = sand_rig(range(revolver("{id: large_clip, level: 5}, {id: bounce, level: 9}, fast_reload") + "," +
                                revolver("null, large_clip, rapid_fire") + ", digger"));
    const auto start = levels(loadout_of(rig));
    std::array<int, 3> edited_at{-edit_cooldown, -edit_cooldown, -edit_cooldown};
    int uses = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        const Loadout before = loadout_of(rig);
        Input input{.right = {0, 100}};
        input.buttons.set(Button::r2);
        input.buttons.set(std::array{Button::l1, Button::r1, Button::square}[random.next() % 3],
                          random.whole(0, 9) == 0);
        for (int count = tick % 400 < 200 ? random.whole(-2, 2) : 0; count > 0; --count) {
            const auto socket = [&] {
                const int ability = random.whole(0, 4);
                return fmt::format("{} {}", ability, random.whole(0, 7));
            };
            const std::string from = socket();
            input.commands.push_back(random.whole(0, 2) == 0 ? "split-perk " + from
                                                             : fmt::format("move-perk {} {}", from, socket()));
        }
        rig.run().tick(std::array{input});
        const Loadout& after = loadout_of(rig);
        ASSERT_EQ(levels(after), start);
        ASSERT_EQ(std::ranges::count(rig.run().outcomes(), Outcome::Result::refused, &Outcome::result), 0);
        for (std::size_t ability = 0; ability < 3; ++ability) {
            const Weapon& was = before.weapons[ability];
            const Weapon& now = after.weapons[ability];
            edited_at[ability] = was.perks != now.perks ? tick : edited_at[ability];
            ASSERT_GE(now.cooldown, was.cooldown - 1);
            ASSERT_TRUE(now.ammo <= was.ammo || was.cooldown == 1);
            ASSERT_TRUE(now.turn == was.turn || tick - edited_at[ability] >= edit_cooldown - 1);
            uses += now.turn != was.turn ? 1 : 0;
        }
    }
    EXPECT_GT(uses, 50);
}

TEST(Loot, APickupStaysWhenThereIsNoRoom) {
    LuaRig rig(sand_files(range(revolver("bounce, pierce, homing, drill, timer, on_hit"),
                                "things: [{name: a, type: pickup, perk: scatter, at: [20, 104]}, {type: pickup, perk: "
                                "drill, at: [20, 104]}]")),
               "9 send give dash");
    EXPECT_EQ(rig.play(5)["players.1.abilities.1.perks.4.level"], 2);
    EXPECT_EQ(rig["things.a.x"], 20.5);
    EXPECT_EQ(rig.play(6).text("players.1.abilities.2.perks.1.id"), "scatter");
    EXPECT_EQ(rig.text("things.a.x"), "missing");
}

TEST(Loot, AFifthAbilityIsSwappedForTheChosenOne) {
    LuaRig rig(sand_files(range(revolver("bounce") + ", dash, dash, dash",
                                "things: [{type: pickup, ability: flamer, at: [20, 104]}]")),
               "5 tap triangle");
    EXPECT_EQ(rig.play(5).text("pickups.1.ability"), "flamer");
    EXPECT_EQ(rig.play(1).text("pickups.1.ability"), "revolver");
    EXPECT_EQ(rig.text("players.1.abilities.1.id"), "flamer");
    EXPECT_EQ(rig.text("players.1.abilities.1.perks.1.id"), "bounce");
}

TEST(Loot, AChestOpensOnceAndDrawsByTheWeights) {
    LuaRig rig(sand_files(range("revolver", "things: [{type: chest, at: [32, 104]}]")),
               "5 tap triangle\n9 tap triangle");
    EXPECT_EQ(rig.play(12).text("chests.1.open"), "true");
    EXPECT_EQ(rig.run().game().probe("pickups")->as<Value::List>()->size(), 1U);
    const Armoury& armoury = world_of(rig).design().armoury;
    Random random{1};
    std::array<int, 4> drawn{};
    for (int draw = 0; draw < 4000; ++draw) {
        ++drawn[static_cast<std::size_t>(armoury.perk(draw_perk(armoury, random))->rarity)];
    }
    for (std::size_t rarity = 0; rarity < drawn.size(); ++rarity) {
        EXPECT_NEAR(drawn[rarity] / 40.0, rarity_weights[rarity], 2);
    }
}

TEST(Loot, ChestsGoByAreaAndReachEveryRegion) {
    Level level;
    level.size = {480, 480};
    // Most of the spots are in one corner.
    for (int spot = 0; spot < 40; ++spot) {
        const int region = spot < 34 ? 0 : 1 + spot % 3;
        level.things.push_back(
            {.kind = ThingKind::chest_spot, .at = Cell{region % 2 * 400 + spot, region / 2 * 400}.corner()});
    }
    std::set<std::vector<const ThingSpawn*>> choices;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        std::set<std::pair<bool, bool>> regions;
        const std::vector<const ThingSpawn*> chosen = *choices.insert(choose_chest_spots(level, seed)).first;
        for (const ThingSpawn* line : chosen) {
            regions.emplace(line->at.x > 240, line->at.y > 240);
        }
        EXPECT_EQ(chosen.size(), 4U);
        EXPECT_EQ(regions.size(), 4U);
    }
    EXPECT_GT(choices.size(), 10U);
}

TEST(Arena, AnEnemyChasesAndShootsAndDeathRestartsTheLevel) {
    LuaRig rig = sand_rig(range("revolver", "things: [{name: a, type: enemy, at: [180, 104]}]"), "0 send give bounce");
    EXPECT_LT(rig.play(150)["things.a.x"], 120);
    while (rig["players.1.deaths"] == 0 && rig["time"] < 60) {
        rig.play(1);
    }
    EXPECT_EQ(rig.play(121)["players.1.health"], 100);
    EXPECT_GT(rig["things.a.x"], 170);
    EXPECT_EQ(rig.text("players.1.abilities.1.perks.1.id"), "missing");
}

TEST(Arena, TheLastExitFinishesAndFriendsAreSparedUnlessTheFileSaysSo) {
    for (const bool hostile : {false, true}) {
        LuaRig rig = sand_rig(fmt::format("{}friendly_fire: {}\nplayers: [{{at: [20, 104]}}, {{at: [60, "
                                          "104]}}]\nthings: [{{type: exit, at: [150, 100]}}]",
                                          floor_of_metal, hostile),
                              "0 tap r2\n20 stick left 100 0");
        EXPECT_EQ(rig.play(20)["players.2.health"], hostile ? 86 : 100);
        EXPECT_EQ(rig.play(120).text("finished"), "true");
    }
}

TEST(Manual, ListsEveryNumberOfAShotAndEveryPerk) {
    const std::string page = read_file(TICKYARD_SOURCE "/docs/arena.md");
    for (const Stat& stat : stat_table) {
        EXPECT_THAT(page, ::testing::HasSubstr(fmt::format("| `{}` | {} | {}..{} | {} |", stat.name,
                                                           Stats{}.*stat.member, stat.low, stat.high, stat.meaning)));
    }
    LuaRig rig = sand_rig("");
    for (const Perk& perk : world_of(rig).design().armoury.perks) {
        EXPECT_THAT(page, ::testing::HasSubstr(perk.name));
    }
}

} // namespace
} // namespace tickyard::testing
