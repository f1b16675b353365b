#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

const std::string dummy = "target t at=0,1.5,0 heading=180\n";

Folder yard(const std::string& profile, const std::string& lines, const std::string& moves = "") {
    return {{"game.layout", "profile " + profile + "\nmoves m.yaml\nbox at=0,0,-1 size=200,200,1\n" + lines},
            {"m.yaml", moves}};
}

/// Times are in the table's frames, of which the modern profile takes two ticks.
class Melee : public ::testing::TestWithParam<std::pair<const char*, int>> {
protected:
    using Events = std::vector<std::pair<int, std::string>>;

    int ticks(int frames) const { return frames * GetParam().second; }

    LuaRig rig(const std::string& lines, const Events& events, int players = 1, const std::string& moves = "") const {
        std::string script;
        for (const auto& [frame, action] : events) {
            script += fmt::format("{} {}\n", ticks(frame), action);
        }
        return LuaRig(yard(GetParam().first, lines, moves), script, {.players = players}, false);
    }

    /// For how many frames a probe has a value, out of the next 200.
    double frames_with(LuaRig& game, const std::string& path, const std::string& value) const {
        int count = 0;
        for (int tick = 0; tick < ticks(200); ++tick) {
            count += game.play(1).text(path) == value ? 1 : 0;
        }
        return static_cast<double>(count) / ticks(1);
    }
};

INSTANTIATE_TEST_SUITE_P(Profiles, Melee, ::testing::Values(std::pair("modern", 2), std::pair("classic", 1)),
                         [](const auto& each) { return each.param.first; });

TEST_P(Melee, APressChainsUpToTheEndOfTheWindowIsLostInRecoveryAndThenStartsAfresh) {
    for (int second = 2; second <= 24; ++second) {
        LuaRig game = rig(dummy, {{0, "tap square"}, {second, "tap square"}});
        const int expected = 17 + (second <= 15 ? 36 : (second < 20 ? 0 : 17));
        EXPECT_EQ(game.play(ticks(50))["targets.t.health"], 600 - expected) << second;
    }
}

TEST_P(Melee, AHeldCrossStartsOnItsFourthFrameAndHitsEightLater) {
    LuaRig game = rig(dummy, {{0, "press cross"}});
    EXPECT_EQ(game.play(ticks(11))["targets.t.hits"], 0);
    EXPECT_EQ(game.play(1)["targets.t.health"], 574);
}

TEST_P(Melee, TheVictimIsInTheConeOrCloseAndNotBehindAWall) {
    for (const auto& [lines, hits] : {std::pair("target t at=0,2.15,0", 1),
                                      {"target t at=0,2.25,0", 0},
                                      {"target t at=1.55,1.25,0", 1},
                                      {"target t at=1.7,1.1,0", 0},
                                      {"target t at=0,-1.75,0", 1},
                                      {"target t at=0,-1.85,0", 0},
                                      {"target t at=0,1.5,0\nbox at=0,0.75,0 size=4,0.1,2", 0}}) {
        EXPECT_EQ(rig(lines, {{0, "tap square"}}).play(ticks(10))["targets.t.hits"], hits) << lines;
    }
}

TEST_P(Melee, AStunAndAKnockdownLastAsTheTableSaysAndTheDeadStayDown) {
    LuaRig stunned = rig(dummy, {{0, "tap square"}, {6, "tap cross"}});
    EXPECT_NEAR(frames_with(stunned, "targets.t.state", "stunned"), 22.5, 0.5);
    const Events throwing{{0, "tap circle"}, {25, "stick left 100 0"}, {26, "tap circle"}, {28, "stick left 0 0"}};
    LuaRig thrown = rig(dummy, throwing);
    EXPECT_EQ(frames_with(thrown, "targets.t.state", "down"), 60);
    EXPECT_EQ(thrown.text("targets.t.state"), "idle");
    EXPECT_EQ(rig("target t at=0,1.5,0 health=66", throwing).play(ticks(300)).text("targets.t.state"), "dead");
}

TEST_P(Melee, AThrowHurtsMoreWithAWallWithinTwoMetresAlongIt) {
    const Events throwing{{0, "tap circle"}, {25, "stick left 0 100"}, {26, "tap circle"}, {28, "stick left 0 0"}};
    for (const auto& [wall, damage] : {std::pair("0,3.45", 264), {"0,3.65", 66}, {"0,-1", 66}}) {
        LuaRig game = rig(dummy + fmt::format("box at={},0 size=6,0.1,3", wall), throwing);
        EXPECT_EQ(game.play(ticks(60))["targets.t.health"], 600 - damage) << wall;
    }
}

TEST_P(Melee, AHoldDrainsPowerAndBreaksWhenItIsGone) {
    LuaRig game = rig(dummy, {{0, "tap circle"}}, 1, "rules: { power: 60 }");
    EXPECT_NEAR(game.play(ticks(61))["player.power"], 30, 0.6);
    EXPECT_NEAR(game["targets.t.y"] - game["player.y"], 0.8, 0.01);
    EXPECT_EQ(game.play(ticks(58)).text("targets.t.state"), "held");
    EXPECT_EQ(game.play(ticks(20)).text("targets.t.state"), "idle");
    EXPECT_EQ(game.play(ticks(20))["player.power"], 60);
}

TEST_P(Melee, ABlockStopsEverythingButACharge) {
    const Events facing{{0, "send teleport 0,0,0"},
                        {0, "p2 send teleport 0,1.5,0"},
                        {2, "p2 press r1"},
                        {5, "tap square"},
                        {11, "tap square"}};
    EXPECT_EQ(rig("", facing, 2).play(ticks(40))["players.2.health"], 900);
    LuaRig game =
        rig("", {{0, "p2 send teleport 0,12,0"}, {2, "p2 press r1"}, {2, "press l2"}, {2, "stick left 0 100"}}, 2);
    while (game["player.y"] < 9.8) {
        ASSERT_LT(game.run().frames(), 2000);
        game.play(1);
    }
    game.run().tick(std::vector<Input>{{.buttons = {1 << static_cast<int>(Button::cross)}}});
    EXPECT_EQ(game.play(ticks(8))["players.2.health"], 869);
    EXPECT_EQ(game.text("players.2.state"), "down");
}

TEST_P(Melee, TwoWhoSwingTogetherBothHit) {
    LuaRig game = rig("", {{5, "tap square"}, {5, "p2 tap square"}}, 2);
    EXPECT_EQ(game.play(ticks(10))["players.1.health"], 883);
    EXPECT_EQ(game["players.2.health"], 883);
    EXPECT_EQ(game.run().game().screens(), 2);
}

TEST(MoveTable, AGameChangesAddsAndRemovesMovesAndAnEditTakesEffectInMidFight) {
    LuaRig game(yard("classic", dummy, "moves: { S: { damage: 1 }, SS: no, SSS: no, SSX: no }"),
                "0 tap square\n6 tap square\n30 tap square\n36 tap square\n");
    EXPECT_EQ(game.play(31)["targets.t.health"], 599);
    game.reload(
        yard("classic", dummy, "moves: { SS: no, SSS: no, SSX: no, big: { from: S, button: square, damage: 100 } }"));
    EXPECT_EQ(game.play(30)["targets.t.health"], 599 - 17 - 100);
}

TEST(MoveTable, MistakesHaveTheirLines) {
    for (const auto& [move, said] : {std::pair("S: { damge: 3 }", "damage"),
                                     {"S: { hit: 30 }", "in that order"},
                                     {"Z: { from: SZ }", "no move or situation"},
                                     {"Z: { from: stand }", "same 'from'"},
                                     {"Z: { from: SSS }", "no chain window"},
                                     {"S: { from: SS }", "circle"}}) {
        EXPECT_THAT(complaints_of(yard("modern", "", std::string("moves:\n  ") + move)),
                    AllOf(HasSubstr("m.yaml:2: error"), HasSubstr(said)));
    }
    EXPECT_THAT(complaints_of({{"game.layout", "moves gone.yaml\n"}}), HasSubstr("game.layout:1: error"));
}

TEST_P(Melee, AFighterEngagesWithinFiveMetresWaitsAndThenAttacksAboutEveryFourSeconds) {
    EXPECT_EQ(rig("fighter f at=0,5.1,0", {}).play(ticks(300))["fighters.f.y"], 5.1);
    EXPECT_EQ(rig("fighter f at=0,3,0", {{0, "send engage no"}}).play(ticks(300))["player.hits"], 0);
    LuaRig game = rig("fighter f at=0,1.4,0 heading=180", {{0, "press r1"}});
    EXPECT_EQ(game.play(ticks(22)).text("fighters.f.state"), "idle");
    int attacks = 0;
    for (int frame = 0, before = -100; frame < 1200; ++frame) {
        if (game.play(ticks(1)).text("fighters.f.state") == "attacking") {
            attacks += frame - std::exchange(before, frame) > 5 ? 1 : 0;
        }
    }
    EXPECT_NEAR(attacks, 10, 2);
}

TEST_P(Melee, FightersFindTheWayRoundWallsAndUpStairs) {
    for (const std::string lines :
         {"fighter f at=0,4,0\nbox at=0,2,0 size=12,0.3,2\nbox at=-6,5,0 size=0.3,6,2 repeat=2 step=12,0,0",
          "spawn s at=0,0,2\nfighter f at=0,4,0\nbox at=0,-1,0 size=6,6,2\nstairs at=0,-6,0 width=2.5 steps=10 "
          "rise=0.2 run=0.4"}) {
        EXPECT_GT(rig(lines, {}).play(ticks(500))["player.hits"], 0) << lines;
    }
}

TEST_P(Melee, ACrowdDoesNotStandInsideItself) {
    constexpr int count = 30;
    LuaRig game =
        rig("", {{0, fmt::format("send fighters {}", count)}, {1, "press r1"}}, 1, "fighters: { engage: 50 }");
    game.play(ticks(240));
    const auto at = [&](int index) {
        const std::string path = fmt::format("fighters.fighter_{}.", index);
        return Vec2{static_cast<float>(game[path + "x"]), static_cast<float>(game[path + "y"])};
    };
    for (int one = 1; one <= count; ++one) {
        EXPECT_LT(length(at(one)), 7);
        for (int other = 1; other < one; ++other) {
            EXPECT_GT(length(at(one) - at(other)), 0.55) << one << " " << other;
        }
    }
}

TEST(Fighters, LuaSpawnsThemOrdersThemAndHearsOfHitsUnderTheSyncTest) {
    Folder files = yard("classic", "script r.lua\nbox at=20,5,0 size=6,0.3,2\n");
    files["r.lua"] = R"(
        function init()
          state.damage = 0
          local prey = SpawnFighter { name = "prey", at = { 20, 10, 0 }, passive = true, health = 60 }
          SpawnFighter { name = "hunter", at = { 20, 0, 0 } }:attack(prey)
          SpawnFighter { name = "walker", at = { 19, 0, 0 }, engages = false }:go_to { 18, 14, 0 }
          Player(1):hurt(100, "knockdown")
        end
        function on_strike(attacker, victim, _, damage)
          state.who, state.damage = attacker.name .. ">" .. victim.name, state.damage + damage
          if victim.health == 0 then victim:remove() end
        end)";
    LuaRig game(files);
    EXPECT_EQ(game.play(2).text("player.state"), "down");
    EXPECT_EQ(game.play(450).text("state.who"), "hunter>prey");
    EXPECT_EQ(game["state.damage"], 60);
    EXPECT_NEAR(game["fighters.walker.y"], 14, 0.6);
    EXPECT_EQ(game.ask("#Fighters(), Fighter('prey')"), "2, nil");
}

TEST(Fighters, TheDebugLayersDrawSomething) {
    LuaRig game(yard("classic", "fighter f at=0,4,0\nbox at=0,2,0 size=6,0.3,2\n"), "2 tap square\n");
    const Scene plain = game.play(5).scene();
    for (const std::string layer : {"reach", "move", "routes", "grid_links", "grid_inner", "grid_bits"}) {
        Scene scene;
        game.run().game().view(scene, {.layers = {layer}});
        EXPECT_GT(scene.lines.size() + scene.overlays.size(), plain.lines.size() + plain.overlays.size()) << layer;
    }
}

} // namespace
} // namespace tickyard::testing
