#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Tasks, BeginAtOnceAndWaitWithoutDrift) {
    LuaRig game(R"(local function note(what) state.log = state.log .. what .. math.round(Time() * 60) .. " " end
        function init()
          state.log = ""
          Task(function(a, b) note(a); Wait(); note(b); coroutine.yield(5); note("c"); pcall(Wait, 0.05); note("d") end, "a", "b")
          Task(function() for _ = 1, 8 do Wait(0.025) end; note("e") end)
          After(0.1, function(data) note(data.what); Task(function() Wait(0); note("g") end) end, { what = "f" })
        end)");
    EXPECT_EQ(game.play(14).text("state.log"), "a0 b1 c2 d5 f6 g7 e12 ");
}

TEST(Tasks, AreCancelledFromOutsideOrInside) {
    LuaRig game(R"(local ids = {}
        local function count(name, last)
          local _ <close> = setmetatable({}, { __close = function() state.closed = name end })
          while true do
            state[name] = (state[name] or 0) + 1
            if state[name] == last then Cancel(ids[name]) end
            Wait()
          end
        end
        function init()
          After(0, function() state.answers = { Cancel(ids.a), Cancel(ids.a), Cancel(ids.timer) } end)
          ids = { a = Task(count, "a"), b = Task(count, "b", 3), timer = After(0, error) }
        end)");
    EXPECT_EQ(game.play(6)["state.a"], 1);
    EXPECT_EQ(game["state.b"], 3);
    EXPECT_EQ(game.text("state.closed"), "a");
    EXPECT_EQ(game.text("state.answers"), "[true,false,true]");
}

TEST(Tasks, AMistakeInOneHasItsOwnLine) {
    for (const std::string start : {"Task(work)", "Task(function() Wait(); work() end)", "coroutine.wrap(work)()"}) {
        EXPECT_THAT(lua_complaints("local function work()\nlocal boss\nboss.health = 1\nend\nfunction init() " + start +
                                   " end"),
                    HasSubstr("game.lua:3: error: attempt to index a nil value (local 'boss')"))
            << start;
    }
    EXPECT_THAT(lua_complaints("function init() Task(function()\nwhile true do end\nend) end"),
                AllOf(HasSubstr("game.lua:2: error"), HasSubstr("budget")));
    EXPECT_THAT(lua_complaints("function step() Wait(1) end"), HasSubstr("only be used in a task"));
    EXPECT_THAT(lua_complaints("function init() Task(function() coroutine.wrap(Wait)() end) end"),
                HasSubstr("only be used in a task"));
    EXPECT_THAT(lua_complaints("function init() After(1, print()) end"), HasSubstr("no brackets"));
    EXPECT_THAT(lua_complaints("Task(print)"), HasSubstr("move it into function init"));
}

TEST(Tween, GlidesAFieldOfAnyTable) {
    LuaRig game(R"(state = { fade = 0, inner = { at = Vector(0, 0), 4 } }
        function init()
          Tween(state, "fade", 100, 9); Tween(state, "fade", 12, 0.1, "linear")
          Tween(state, "inner.at", { 6, -6 }, 0.1, "linear"); Tween(state.inner, 1, 0, 0)
        end
        function step() state.busy = Tweening(state) end)");
    EXPECT_NEAR(game.play(3)["state.fade"], 6, 1e-9);
    EXPECT_NEAR(game["state.inner.at.y"], -3, 1e-9);
    EXPECT_EQ(std::pair(game.text("state.busy"), game["state.inner.1"]), std::pair(std::string("true"), 0.0));
    EXPECT_EQ(game.play(4)["state.fade"], 12);
    EXPECT_EQ(game.text("state.busy"), "false");
    game.ask("state.own = setmetatable({ x = 0, y = 4 }, {}); Tween(state, 'own', Vector(1, 2), 0)");
    EXPECT_EQ(game.ask("state.own, getmetatable(state.own) ~= nil"), "{ x = 1, y = 2 }, true");
    EXPECT_THAT(lua_complaints("function init() Tween({ x = 0 }, 1, { x = 5 }) end"), HasSubstr("once for each field"));
    EXPECT_THAT(lua_complaints("function init() Tween({}, 'x', 1, 1) end"), HasSubstr("x cannot glide from nil to 1"));
}

TEST(Tween, GlidesFromWhereItIsAndALaterOneTakesOver) {
    LuaRig game = flat_rig(R"(function init()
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

} // namespace
} // namespace tickyard::testing
