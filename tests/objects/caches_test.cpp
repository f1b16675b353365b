// No cache may change a result. The sync test checks that, since it also runs each tick after a rollback, and after a
// load that leaves every cache empty. These games change at random all that the caches depend on.
#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

constexpr const char* random_helpers = R"(
    if FLAT then Game { pixels = { 320, 180 } } end
    local S, r = FLAT and 10 or 0.7, math.random
    local function point(z) return Vector(r() * 16 * S, r() * 12 * S, FLAT and 0 or z or r() * 4) end
    local function floor()
      MakeObject { posori = { position = FLAT and { 80, 140 } or { 5, 4, -1 } },
                   collider = { box = FLAT and { 400, 10 } or { 8, 7, 1 }, solid = true } }
    end)";

constexpr const char* bodies_that_change = R"(
    Component("ear", { on_touch = function(self, other) state.heard = state.heard + self.id * other.id end })
    local function any() local ids = Objects() return Object(ids[r(2, #ids)]) end
    local function shape()
      local collider = r(2) == 1 and { box = S * (0.3 + r()) } or { sphere = S * (0.3 + r()) }
      collider.solid, collider.one_way = r(2) == 1, r(9) == 1
      return collider
    end
    local function make()
      MakeObject { posori = { position = point() }, collider = shape(), generic = { size = S }, ear = r(3) == 1 and {},
                   locomotion = r(3) > 1 and { gravity = r(4) > 1 and 90 * S or 0 } }
    end
    local changes = {
      make,
      function(o) Destroy(o) make() end,
      function(o) Teleport(o, point()) end,
      function(o) Tween(o, "posori.position", point(), r() / 2) end,
      function(o) o.collider.solid = not o.collider.solid end,
      function(o) o.collider.enabled = r(3) > 1 end,
      function(o) o.collider.tag = "tag" .. r(3) end,
      function(o) o.collider.sphere = Bind("generic.size") end,
      function(o) o.generic.size = S * (0.2 + r()) end,
      function(o) o.posori.orientation.yaw = r(200) end,
      function(o) pcall(function() o.posori.parent = any() end) end,
      function(o) pcall(function() o.posori.position = Bind(any().id, "posori.position") end) end,
      function() state.heard = state.heard + #World.overlap { position = point(), sphere = 4 * S } end,
    }
    function init() state.heard = 0 floor() for _ = 1, 24 do make() end end
    function step() if r(3) == 1 then changes[r(#changes)](any()) end end)";

constexpr const char* walls_that_change = R"(
    local walls = {}
    local function wall()
      return MakeObject { posori = { position = point(0), orientation = { yaw = r(0, 1) * r(90) } },
                          collider = { box = { S * r() * 4, S * 0.3, S * r() }, solid = true } }
    end
    function init()
      floor()
      MakeObject { name = "goal", posori = { position = point(0) } }
      for i = 1, 12 do walls[i] = wall() end
      for i = 1, 13 do
        MakeObject { posori = { position = point(1) }, collider = { sphere = 0.6 * S },
                     locomotion = { goal = "goal", spacing = S * (i % 3), speed = 4 * S } }
      end
    end
    function step()
      local change, i = r(16), r(12)
      if change == 1 then Destroy(walls[i]) walls[i] = wall() end
      if change == 2 then Teleport("goal", point(0)) end
      if change == 3 then Tween(walls[i], "posori.position", point(0), 0.1) end
      for each in Each("locomotion") do state.heard = (state.heard or 0) + #each.locomotion.route end
    end)";

TEST(Caches, RandomGamesPlayTheSameWithThemAndWithout) {
    for (const auto& [lua, ticks] : {std::pair(bodies_that_change, 120), std::pair(walls_that_change, 70)}) {
        for (const bool flat : {true, false}) {
            for (const std::uint64_t seed : {1, 2}) {
                const Folder files{{"game.lua", fmt::format("local FLAT = {}{}{}", flat, random_helpers, lua)}};
                EXPECT_GT(LuaRig(files, "", {.seed = seed}).play(ticks)["state.heard"], 0) << flat << " " << seed;
            }
        }
    }
}

} // namespace
} // namespace tickyard::testing
