// Who touches whom, when things move a long way in one tick.
#include "support/lua_rig.h"
#include "tickyard/core/random.h"

#include <fmt/core.h>

#include <set>
#include <sstream>

namespace tickyard::testing {
namespace {

using ::testing::IsSubsetOf;

const std::string flat_game_line = "Game { pixels = { 320, 180 } }\n";
const std::string counter = R"(
    Component("count", { on_enter = function(self) state.hits = state.hits + 1 end })
    function ball(at, velocity, more, name)
      local id = MakeObject { name = name, posori = { position = at }, collider = { sphere = 2 },
                               locomotion = velocity and { velocity = velocity } }
      for key, value in pairs(more or {}) do Object(id)[key] = value end
      return id
    end
)";

int hits(const std::string& init, const std::string& step = "", int ticks = 60) {
    LuaRig game(Folder{{"game.lua", flat_game_line + counter + "function init() state.hits = 0 " + init +
                                        " end function step(_, _, dt) " + step + " end"}},
                "", {}, ticks < 60);
    return static_cast<int>(game.play(ticks)["state.hits"]);
}

TEST(Touches, TwoThatFlyAtEachOtherMeetAtAnySpeedAndPhase) {
    for (const int speed : {200, 300, 1500, 9000}) {
        for (int start = 300; start < 350; start += 7) {
            EXPECT_EQ(
                hits(fmt::format("ball({{ 0, 0 }}, {{ {0}, 0 }}, {{ count = {{}} }}) ball({{ {1}, 0 }}, {{ -{0}, 0 }})",
                                 speed, start)),
                1)
                << speed << " " << start;
        }
    }
}

TEST(Touches, OneThatFollowsAnotherOrCrossesBehindItTouchesNothing) {
    EXPECT_EQ(hits("ball({ 0, 0 }, { 1200, 0 }, { count = {} }) ball({ 12, 0 }, { 1200, 0 })"), 0);
    EXPECT_EQ(hits("ball({ -90, 0 }, { 6000, 0 }, { count = {} }) ball({ 0, -10 }, { 0, 6000 })"), 0);
    EXPECT_EQ(hits("ball({ -50, 0 }, { 6000, 0 }, { count = {} }) ball({ 0, -50 }, { 0, 6000 })"), 1);
}

TEST(Touches, AChildMeetsWhatItsParentCarriesOrSwingsItThrough) {
    const std::string posts = "for i = 1, 10 do ball({ i * 29, 0 }) end ";
    EXPECT_EQ(hits(posts + "local arm = MakeObject { posori = {}, locomotion = { velocity = { 900, 0 } } } "
                           "ball({ 0, 0 }, nil, { count = {}, posori = { parent = arm } })"),
              10);
    EXPECT_EQ(hits("ball(Vector(100, 0):turned(25)) local arm = MakeObject { name = 'arm', posori = {} } "
                   "ball({ 100, 0 }, nil, { count = {}, posori = { parent = arm } })",
                   "local arm = Object('arm').posori arm.orientation = { yaw = arm.orientation.yaw + 60 }", 6),
              1);
}

TEST(Touches, AScriptsSteadyStepsAreMotionButAWrapOrATeleportIsNot) {
    const std::string scene = "ball({ 0, 0 }, nil, { count = {} }, 'b') ball({ 100, 0 })";
    const std::string b = "local b = Object('b').posori ";
    EXPECT_EQ(hits(scene, b + "b.position.x = b.position.x + 15", 20), 1);
    EXPECT_EQ(hits(scene, b + "b.position.x = (b.position.x - 1) % 320", 20), 0);
    EXPECT_EQ(hits(scene, b + "Teleport('b', { b.position.x + 15, 0 })", 20), 0);
}

TEST(Touches, ADashingPlayerIsHeardByEveryThinGate) {
    for (const int speed : {10, 60, 150}) {
        LuaRig game({{"game.layout", "profile modern\nscript a.lua\nbox at=0,50,-1 size=20,900,1"},
                     {"a.lua", fmt::format(R"(
            Component("gate", {{ on_player = function(self) state.gates = state.gates + 1 Destroy(self) end }})
            function init()
              state.gates = 0
              for i = 1, 10 do
                MakeObject {{ gate = {{}}, posori = {{ position = {{ 0, i * 1.63, 1 }} }},
                              collider = {{ box = {{ 2, 0.02, 2 }} }} }}
              end
            end
            function step() Player(1):drive {{ 0, {}, 0 }} end)",
                                           speed)}},
                    "", {}, speed == 60);
        EXPECT_EQ(game.play(120)["state.gates"], 10) << speed;
    }
}

/// Shapes of every kind, moved in every way, for eight ticks of `slowness` parts each. Returns the pairs that met.
std::set<std::string> meetings_in(std::uint64_t seed, bool flat, int slowness, float swell) {
    Random random{seed};
    const float metre = flat ? 16 : 1;
    const auto vector = [&](float reach, float scale) {
        const std::array parts{random.between(-reach, reach), random.between(-reach, reach),
                               random.between(-reach, reach)};
        return fmt::format("Vector({}, {}, {}) * {}", parts[0], parts[1], flat ? 0 : parts[2] / 3, metre * scale);
    };
    std::string init;
    for (int index = 0; index < 14; ++index) {
        const float size = metre * (random.between(0.1f, 0.5f) + swell);
        const std::array colliders{fmt::format("sphere = {}", size), fmt::format("box = {}", size),
                                   fmt::format("capsule = {{ {}, {} }}", size, metre / 2)};
        const std::string at = vector(4, 1);
        const std::string velocity = vector(80, 1.0f / static_cast<float>(slowness));
        const std::string flying = "locomotion = { gravity = 0, max_fall = 9000, velocity = " + velocity + " }";
        const std::array ways{
            fmt::format("posori = {{ position = {} }}", at),
            fmt::format("posori = {{ position = {} }}, {}", at, flying),
            fmt::format("posori = {{ position = {}, parent = MakeObject {{ posori = {{}}, {} }} }}", at, flying),
            fmt::format("posori = {{ position = {} }}, scripted = {{ velocity = {} }}", at, velocity),
            fmt::format(
                "posori = {{ position = {0} }}, animation = {{ keys = {{ ['posori.position'] = {{ {{ 0, {0} }}, "
                "{{ 60, {0} + {1} * 60 }} }} }} }}",
                at, velocity)};
        init += fmt::format("MakeObject {{ name = 'o{}', note = {{}}, collider = {{ {} }}, {} }}\n", index,
                            colliders[random.next() % colliders.size()],
                            ways[static_cast<std::size_t>(index) % ways.size()]);
    }
    LuaRig game(Folder{{"game.lua", (flat ? flat_game_line : "") + R"(
        Component("note", { on_enter = function(self, other)
          state.met = state.met .. self.name .. other.name .. " "
        end })
        Component("scripted", { properties = { velocity = Vector(0, 0, 0) },
          step = function(self, dt) self.posori.position = self.posori.position + self.scripted.velocity * dt end })
        function init() state.met = "" )" +
                                        init + "end"}},
                "", {}, false);
    std::istringstream met(game.play(8 * slowness).text("state.met"));
    return {std::istream_iterator<std::string>(met), {}};
}

TEST(Touches, AreTheSameInStepsSixteenTimesFiner) {
    // Shapes that only graze each other may go either way, so the fine runs are a little smaller and a little larger.
    constexpr float graze = 0.01f;
    std::size_t all = 0;
    for (std::uint64_t seed = 1; seed <= 30; ++seed) {
        const bool flat = seed % 2 == 0;
        const std::set<std::string> coarse = meetings_in(seed, flat, 1, 0);
        EXPECT_THAT(meetings_in(seed, flat, 16, -graze), IsSubsetOf(coarse)) << seed;
        EXPECT_THAT(coarse, IsSubsetOf(meetings_in(seed, flat, 16, graze))) << seed;
        all += coarse.size();
    }
    EXPECT_GT(all, 300U);
}

TEST(Touches, ABulletOfAnySpeedHitsTheNearestTargetOnceAndTellsOfWalls) {
    for (const int speed : {60, 700, 5000, 90'000}) {
        LuaRig game = flat_rig(fmt::format(R"(
            Component("shot", {{
              on_touch = function(self, other) state.hit = (state.hit or "") .. other.name; Destroy(self) end,
              on_wall = function(self, wall) state.wall = wall.tag; Destroy(self) end }})
            local function put(name, x, y, solid)
              MakeObject {{ name = name, posori = {{ position = {{ x, y }} }},
                           collider = {{ box = 2, solid = solid, tag = name }} }} end
            function init()
              put("far", 50, 0); put("near", 30, 0); put("stone", 30, 50, true); put("hidden", 50, 50)
              for y = 0, 50, 50 do MakeObject {{ shot = {{}}, posori = {{ position = {{ 0, y }} }},
                collider = {{ sphere = 1 }}, locomotion = {{ velocity = {{ {}, 0 }} }} }} end end)",
                                           speed));
        EXPECT_EQ(game.play(70).text("state.hit"), "near") << speed;
        EXPECT_EQ(game.text("state.wall"), "stone") << speed;
    }
}

TEST(Touches, EnteringAndLeavingAreEachToldOnce) {
    LuaRig game = flat_rig(R"(
        local function note(what) return function(_, other) state.log = state.log .. what .. (other and other.name or "?") end end
        Component("zone", { on_enter = note("+"), on_leave = note("-") })
        function init() state.log = ""
          MakeObject { zone = {}, posori = {}, collider = { box = 10 } }
          MakeObject { name = "a", posori = { position = { -20, 0 } }, collider = { box = 1 },
                       locomotion = { velocity = { 60, 0 } } }
          After(1, "Destroy", MakeObject { name = "b", posori = {}, collider = { box = 1 } }) end)");
    EXPECT_EQ(game.play(90).text("state.log"), "+b+a-a-?");
}

TEST(Touches, FollowTheBouncedPathInOrderAndNobodyLeavesWhoDidNotEnter) {
    LuaRig game = flat_rig(R"(
        Component("shot", { on_enter = function(self, other)
          state.log = state.log .. other.name; if other.name == "z" then Destroy(self) end end })
        Component("mark", { on_leave = function(self) state.left = state.left .. self.name end })
        local function put(name, x, y)
          MakeObject { name = name, mark = {}, posori = { position = { x, y } }, collider = { box = 2 } } end
        function init() state.log = ""; state.left = ""
          MakeObject { shot = {}, posori = {}, collider = { sphere = 1 },
                       locomotion = { velocity = { 6000, 6000 }, bounce = 1 } }
          put("z", 20, 80); put("y", 40, 40); put("x", 20, 20); put("on_the_chord", 0, 50)
          MakeObject { posori = { position = { 61, 50 } }, collider = { box = { 10, 200 }, solid = true } } end)");
    EXPECT_EQ(game.play(3).text("state.log"), "xyz");
    EXPECT_EQ(game.text("state.left"), "yx");
}

} // namespace
} // namespace tickyard::testing
