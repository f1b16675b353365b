#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

LuaRig flat(const std::string& lua, const std::string& script = "") {
    return LuaRig(Folder{{"game.lua", "Game { pixels = { 320, 180 } }\n" + lua}}, script);
}

TEST(Tween, GlidesFromWhereItIsAndALaterOneTakesOver) {
    LuaRig game = flat(R"(function init()
        MakeObject { name = "a", posori = { position = { 10, 0 } }, generic = { n = 0 } }
        Tween("a", "posori.position", { 70, 0 }, 1, "linear"); Tween("a", "generic.n", 5, 0.25) end
        function step() state.busy = Tweening("a") end)");
    EXPECT_NEAR(game.play(30)["objects.a.posori.position.x"], 40, 1e-6);
    EXPECT_EQ(game["objects.a.generic.n"], 5);
    game.ask("Tween('a', 'posori.position', { 0, 0 }, 0.5, 'linear')");
    EXPECT_NEAR(game.play(14)["objects.a.posori.position.x"], 20, 1e-6);
    EXPECT_EQ(game.text("state.busy"), "true");
    EXPECT_EQ(game.play(40)["objects.a.posori.position.x"], 0);
    EXPECT_EQ(game.text("state.busy"), "false");
    EXPECT_THAT(lua_complaints("function init() Tween(MakeObject { label = {} }, 'label.text', 'b', 1) end"),
                HasSubstr("label.text cannot glide"));
}

TEST(Touches, ABulletOfAnySpeedHitsTheNearestTargetOnceAndTellsOfWalls) {
    for (const int speed : {60, 700, 5000, 90'000}) {
        LuaRig game = flat(fmt::format(R"(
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
    LuaRig game = flat(R"(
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
    LuaRig game = flat(R"(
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

TEST(Conveniences, MistakesSayWhatToWrite) {
    for (const auto& [lua, hint] : std::initializer_list<std::pair<const char*, const char*>>{
             {"Game { keys = { space = 'cross' } }", "cross = \"space\""},
             {"Game { keys = { cross = 'w' } }", "A game may have: space"},
             {"Game { keys = { cross = 'e', square = 'e' } }", "'e' twice"},
             {"function on_touch() end", "belongs to a component"},
             {"function step() for _ in pairs(Each()) do end end", "Each needs no pairs"},
             {"function step(inputs) print(inputs.nudge.x) end", "inputs[1].nudge"},
             {"function init() saved.at = { [Vector(1, 2)] = true } end", ":key()"},
             {"function init() MakeObject { posori = {}, locomotion = { pushable = true } } end", "not solid"}}) {
        EXPECT_THAT(lua_complaints(lua), HasSubstr(hint));
    }
}

TEST(Locomotion, ABouncingBulletBouncesOffACrate) {
    LuaRig game(R"(Game { pixels = { 320, 180 } }
        function init()
          MakeObject { name = "crate", posori = { position = { 100, 0 } }, collider = { box = { 5, 5 }, solid = true },
                       locomotion = { pushable = true } }
          MakeObject { name = "shot", posori = {}, collider = { sphere = 2 },
                       locomotion = { velocity = { 300, 0 }, bounce = 1 } }
        end)");
    EXPECT_EQ(game.play(40)["objects.crate.posori.position.x"], 100);
    EXPECT_LT(game["objects.shot.posori.position.x"], 10);
}

TEST(Locomotion, AMaskLetsItThroughAndAPushableSolidGivesWayUntilItIsStuck) {
    LuaRig game = flat(R"(
        local function put(name, x, layer, locomotion) MakeObject { name = name, posori = { position = { x, 0 } },
          collider = { box = 5, solid = true, layer = layer }, locomotion = locomotion } end
        function init() put("b", 0, 1, { mask = 1 }); put("water", 15, 2); put("crate", 40, 1, { pushable = true })
          put("wall", 100, 1) end
        function step() Object("b").locomotion.velocity = { 60, 0 } end)");
    EXPECT_NEAR(game.play(60)["objects.b.posori.position.x"], 60, 0.1);
    EXPECT_NEAR(game["objects.crate.posori.position.x"], 70, 0.1);
    EXPECT_NEAR(game.play(60)["objects.crate.posori.position.x"], 90, 0.1);
}

TEST(Locomotion, ChasersKeepTheirSpacingAndStopWithoutAGoal) {
    LuaRig game = flat(R"(
        function init() for _ = 1, 6 do MakeObject { posori = {}, collider = { sphere = 4 },
          locomotion = { goal = { 100, 0 }, spacing = 12 } } end end)");
    const std::string nearest =
        "local least = 99; for a in Each() do for b in Each() do if a ~= b then "
        "least = math.min(least, a.posori.position:distance(b.posori.position)) end end end; return least";
    EXPECT_GT(std::stod(game.play(200).ask(nearest)), 7);
    game.ask("Object(1).locomotion.goal = { 900, 0 }");
    game.play(60).ask("Object(1).locomotion.goal = nil");
    EXPECT_EQ(game.ask("Object(1).locomotion.velocity"), "Vector(0, 0, 0)");
}

TEST(Input, ANudgeComesAtOnceThenRepeats) {
    LuaRig game = flat("function init() state.cell = Vector() end\n"
                       "function step(inputs) state.cell = state.cell + (inputs[1].nudge or Vector()) end",
                       "0 stick left 0 100\n30 stick left 0 0\n32 tap right\n");
    EXPECT_EQ(game.play(18)["state.cell.y"], -1);
    EXPECT_EQ(game.play(1)["state.cell.y"], -2);
    EXPECT_EQ(game.play(30).ask("state.cell:key()"), "1,-3,0");
}

TEST(Objects, EachSkipsWhatTheLoopDestroys) {
    LuaRig game = flat("function init() for _ = 1, 5 do MakeObject {} end state.seen = ''\n"
                       "for o in Each() do state.seen = state.seen .. o.id; Destroy(o.id + 1) end end");
    EXPECT_EQ(game.play(1).text("state.seen"), "135");
}

TEST(Levels, ANumberNamesALevelAndFinishStopsItsClock) {
    LuaRig game = flat(R"(function init(level) state.n = level or 1 end
        function step() if state.n < 3 then LoadLevel(state.n + 1) elseif Time() >= 0.5 then Finish() end
          state.clock = LevelTime() end)");
    EXPECT_EQ(game.play(90)["state.n"], 3);
    EXPECT_EQ(game["state.clock"], 0.5);
}

TEST(Keys, TheWindowsOwnCannotBeChosen) {
    EXPECT_EQ(lua_complaints("Game { keys = { cross = { 'Space', 'e' } } }"), "");
    EXPECT_THAT(lua_complaints("Game { keys = { cross = 'r' } }"), HasSubstr("game.lua:1: error: Game: keys.cross"));
}

} // namespace
} // namespace tickyard::testing
