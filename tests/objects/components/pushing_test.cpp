// Solids and platforms that move, and what they do to movers and players.
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

LuaRig flat_game(const std::string& init, const std::string& step, bool sync) {
    return LuaRig(Folder{{"game.lua", "Game { pixels = { 320, 180 } } function init() " + init +
                                          " end function step(_, _, dt) " + step + " end"}},
                  "", {}, sync);
}

LuaRig course(const std::string& lines, const std::string& lua, bool sync, const std::string& script = "") {
    return LuaRig(
        {{"game.layout", "profile modern\nscript a.lua\nbox at=0,0,-1 size=200,200,1\n" + lines}, {"a.lua", lua}},
        script, {}, sync);
}

const std::string hero = "MakeObject { name = 'b', posori = { position = { 100, y } }, collider = { box = { 5, 7 } }, "
                         "locomotion = { gravity = 900 } } ";

TEST(Pushing, ABatKeepsABallInFrontOfItAtAnySpeed) {
    for (const int speed : {200, 900, 2500}) {
        LuaRig game = flat_game(
            "MakeObject { name = 'bat', posori = { position = { 20, 50 } }, collider = { box = { 2, 20 }, solid = true "
            "} } "
            "MakeObject { name = 'b', posori = { position = { 100, 50 } }, collider = { sphere = 4 }, locomotion = {} "
            "}",
            fmt::format("local bat = Object('bat').posori bat.position.x = math.min(250, bat.position.x + {} * dt)",
                        speed),
            speed == 900);
        EXPECT_NEAR(game.play(90)["objects.b.posori.position.x"], 256, 0.1) << speed;
    }
}

TEST(Pushing, ARisingLiftCatchesWhatFallsOnItAndPicksUpWhatStandsOverIt) {
    for (const std::string kind : {"solid", "one_way"}) {
        for (const int speed : {30, 300, 1500}) {
            for (int y = 60; y < 143; y += 9) {
                LuaRig game = flat_game(
                    fmt::format(
                        "local y = {} {} MakeObject {{ posori = {{ position = {{ 100, 154 }} }}, collider = {{ box = "
                        "{{ 60, 4 }}, solid = true }} }} MakeObject {{ name = 'lift', posori = {{ position = {{ 100, "
                        "170 }} }}, collider = {{ box = {{ 30, 2 }}, {} = true }} }}",
                        y, hero, kind),
                    fmt::format("local lift = Object('lift').posori lift.position.y = math.max(lift.position.y - {} * "
                                "dt, 120 - {})",
                                speed, speed / 2),
                    speed == 300 && y == 60);
                game.play(110);
                EXPECT_NEAR(game["objects.b.posori.position.y"], game["objects.lift.posori.position.y"] - 9, 0.1)
                    << kind << " " << speed << " " << y;
            }
        }
    }
}

TEST(Pushing, AStackStaysOnAOneWayLiftThatGoesUpAndDown) {
    for (const int speed : {40, 100, 310, 2000}) {
        for (const int crates : {1, 2, 3}) {
            LuaRig game = flat_game(fmt::format(R"(state.air = 0
                MakeObject {{ posori = {{}}, collider = {{ box = {{ 20, 2 }}, one_way = true }},
                  animation = {{ relative = true, and_back = true, keys = {{ ["posori.position.y"] = {{ {{ 0, 0 }}, {{ 1, -{} }} }} }} }} }}
                for i = 1, {} do
                  MakeObject {{ posori = {{ position = {{ 0, 3 - 10 * i }} }}, collider = {{ box = 5, solid = true }},
                    locomotion = {{ gravity = 600, pushable = true }} }}
                end)",
                                                speed, crates),
                                    "for crate in Each('locomotion') do if Time() > 0.1 and not "
                                    "crate.locomotion.grounded then state.air = state.air + 1 end end",
                                    false);
            EXPECT_EQ(game.play(1200)["state.air"], 0) << speed << " " << crates;
        }
    }
}

TEST(Pushing, AStackRidesOnThePushedCrateInEitherOrderOfMaking) {
    for (const bool top_first : {false, true}) {
        std::string crates;
        for (int place = 0; place < 4; ++place) {
            const int storey = top_first ? 3 - place : place;
            crates += fmt::format(
                "object c{0} at=0,3,{1} collider.box={2},{2},1 collider.solid=yes locomotion.pushable=yes\n", storey,
                1 + 2 * storey, 0.5);
        }
        LuaRig game = course(crates, "", top_first, "0 stick left 0 100");
        EXPECT_GT(game.play(120)["objects.c0.posori.position.y"], 5);
        EXPECT_NEAR(game["objects.c3.posori.position.y"], game["objects.c0.posori.position.y"], 0.01);
        EXPECT_NEAR(game["objects.c3.posori.position.z"], 7, 0.02);
    }
}

TEST(Pushing, APressNeverLiftsABodyThroughItself) {
    for (const int rate : {1, 2, 9}) {
        LuaRig game = course("object press at=0,0,3.5 collider.box=3,3,0.5 collider.solid=yes\n"
                             "object box at=1.5,0,0.4 collider.box=0.4 locomotion.gravity=20\n"
                             "object man at=-1.5,0,0.9 collider.capsule=0.3,0.6 locomotion.gravity=20\n",
                             fmt::format(R"(function init() state.highest = 0 end
            function step()
              Object("press").posori.position.z = 2 + 1.5 * math.cos(Time() * {})
              state.highest = math.max(state.highest, Player(1).position.z, Object("box").posori.position.z - 0.4,
                                       Object("man").posori.position.z - 0.9)
            end)",
                                         rate),
                             false);
        EXPECT_NEAR(game.play(400)["state.highest"], 0, 0.05) << rate;
    }
}

TEST(Pushing, AFastWallSweepsAPlayerAlongAndAFastLiftCarriesHim) {
    for (const int speed : {3, 40, 120}) {
        const auto moving = [&](const char* axis, int end) {
            return fmt::format("function step(_, _, dt) local it = Object('it').posori it.position.{0} = "
                               "math.min({1}, it.position.{0} + {2} * dt) end",
                               axis, end, speed);
        };
        LuaRig wall =
            course("object it at=-3,0,1 collider.box=0.1,3,1 collider.solid=yes", moving("x", 4), speed == 40);
        EXPECT_NEAR(wall.play(150)["player.x"], 4.4, 0.05) << speed;
        LuaRig lift = course("object it at=0,0,-3 collider.box=2,2,0.1 collider.solid=yes", moving("z", 4), false);
        EXPECT_NEAR(lift.play(150)["player.z"], 4.1, 0.02) << speed;
    }
}

} // namespace
} // namespace tickyard::testing
