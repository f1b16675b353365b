// How movers that keep a spacing get on together.
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

LuaRig unsynced(const std::string& lua, std::uint64_t seed = 0) {
    return LuaRig(Folder{{"game.lua", lua}}, "", {.seed = seed}, false);
}

TEST(Spacing, AllGetThroughADoorThatFitsOneAtATime) {
    for (const int count : {6, 16, 40}) {
        for (const std::uint64_t seed : {1, 2, 3}) {
            LuaRig game = unsynced(fmt::format(R"(Game {{ pixels = {{ 320, 180 }} }}
                function init()
                  for _, y in ipairs {{ -100, 266 }} do
                    MakeObject {{ posori = {{ position = {{ 160, y }} }}, collider = {{ box = {{ 8, 175 }}, solid = true }} }}
                  end
                  for _ = 1, {} do
                    MakeObject {{ posori = {{ position = {{ math.random(40, 120), math.random(20, 160) }} }},
                                  collider = {{ sphere = 5 }}, locomotion = {{ goal = {{ 280, 150 }}, spacing = 10 }} }}
                  end
                end)",
                                               count),
                                   seed);
            EXPECT_EQ(game.play(1200).ask("#World.overlap { position = { 0, 90 }, box = 150 }"), "0")
                << count << " " << seed;
        }
    }
}

TEST(Spacing, NobodyIsJostledIntoAPit) {
    LuaRig game = unsynced(R"(function init()
        for _, b in ipairs { { 0, 12, 30, 10 }, { 0, -12, 30, 10 }, { -16.5, 0, 13.5, 2 }, { 16.5, 0, 13.5, 2 } } do
          MakeObject { posori = { position = { b[1], b[2], -0.5 } }, collider = { box = { b[3], b[4], 0.5 }, solid = true } }
        end
        for i = 0, 39 do
          MakeObject { posori = { position = { i % 8 - 3.5, -5 - i // 8, 0.81 } }, collider = { capsule = { 0.3, 0.5 } },
                       locomotion = { goal = { 0, 12, 0.8 }, spacing = 0.7, near = 1 } }
        end end)");
    EXPECT_EQ(game.play(720).ask("#World.overlap { position = { 0, 12, 1 }, box = { 8, 8, 0.5 } }"), "40");
}

TEST(Spacing, APileRoundAGoalIsNotCrushed) {
    LuaRig game = unsynced(R"(Game { pixels = { 640, 360 } }
        function init() for _ = 1, 300 do
          MakeObject { posori = { position = { math.random(640), math.random(360) } }, collider = { sphere = 3 },
                       locomotion = { goal = { 320, 180 }, spacing = 10 } } end end
        function overlapping()
          local count = 0
          for each in Each() do count = count + #World.overlap { owner = each, position = each.posori.position, sphere = 3 } end
          return count
        end)");
    EXPECT_EQ(game.play(600).ask("overlapping()"), "0");
}

} // namespace
} // namespace tickyard::testing
