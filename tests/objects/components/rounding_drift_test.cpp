// Small amounts that are added up on every tick must not be rounded away.
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

TEST(Drift, ASpawnerAndAChainOfTimersKeepTimeAtAnyPeriod) {
    for (const double period : {0.004, 0.025, 0.125, 0.33}) {
        LuaRig game(Folder{{"game.lua", fmt::format(R"(Template("drop", {{}})
            function again() state.calls = state.calls + 1 After({0}, "again") end
            function init()
              state.calls = 0
              MakeObject {{ name = "tap", posori = {{}}, spawner = {{ template = "drop", every = {0} }} }}
              After({0}, "again")
            end)",
                                                    period)}},
                    "", {}, false);
        game.play(600);
        const double slack = 1 + 1 / (60 * period);
        EXPECT_NEAR(game["objects.tap.spawner.spawned"], 10 / period, slack) << period;
        if (period > 1 / 60.0) {
            EXPECT_NEAR(game["state.calls"], 10 / period, slack) << period;
        }
    }
}

TEST(Drift, ASlowWalkIsAsLongAtTheEdgeOfTheWorldAsAtItsMiddle) {
    for (const std::string profile : {"modern", "classic"}) {
        const auto walked = [&](int y) {
            LuaRig game({{"game.layout",
                          fmt::format("profile {0}\nspawn s at=0,{1},0\nbox at=0,{1},-1 size=60,60,1\n"
                                      "object g at=5,{1},0.9 collider.capsule=0.3,0.6 locomotion.velocity=0,0.1,0",
                                      profile, y)}},
                        "0 stick left 0 15", {}, false);
            game.play(300);
            return std::pair(game["player.y"] - y, game["objects.g.posori.position.y"] - y);
        };
        for (const int y : {-9960, 3000, 9960}) {
            EXPECT_NEAR(walked(y).first, walked(0).first, 0.01) << profile << y;
            EXPECT_NEAR(walked(y).second, walked(0).second, 0.01) << profile << y;
        }
    }
}

} // namespace
} // namespace tickyard::testing
