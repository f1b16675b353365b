#include "support/lua_rig.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

TEST(Objects, TemplatesExtendAndAreOverriddenPropertyByProperty) {
    LuaRig game(R"(
        Template("coin", { collider = { sphere = 1 }, generic = { worth = 1, metal = "tin" } })
        Template("bar", { template = "coin", collider = { box = { 1, 2, 3 } }, generic = { metal = "gold" } })
        function init()
          MakeObject { template = "coin" }
          MakeObject { template = "bar", name = "b", generic = { worth = 5 } }
          MakeObject { template = "bar", name = "ghost", collider = false }
        end)");
    EXPECT_EQ(game.text("objects.b.generic"), R"({"metal":"gold","worth":5})");
    EXPECT_EQ(game["objects.b.collider.box.y"], 2);
    EXPECT_EQ(game.text("objects.b.collider.sphere"), "missing");
    EXPECT_EQ(game.ask("Objects('coin'), Objects('bar'), Objects('collider')"), "{ 1, 2, 3 }, { 2, 3 }, { 1, 2 }");
    EXPECT_EQ(game.ask("Destroy('b'), Destroy(2), Object(2), MakeObject {}"), "true, false, nil, 4");
}

TEST(Objects, APropertyReadsBackAsItWasWrittenAndItsPartsWriteThrough) {
    LuaRig game("function init() MakeObject { name = 'a', posori = { position = { 0.1, 0.2 } }, generic = { bag = { 7 "
                "} } } end");
    EXPECT_EQ(game.ask("Object('a').posori.position.x == 0.1"), "true");
    game.ask("local a = Object('a'); a.posori.position.z = 3; a.posori.orientation.yaw = 400; "
             "table.insert(a.generic.bag, 8)");
    EXPECT_EQ(game["objects.a.posori.position.z"], 3);
    EXPECT_EQ(game["objects.a.posori.orientation.yaw"], 400);
    EXPECT_EQ(game.text("objects.a.generic.bag"), "[7,8]");
    game.ask("local p = Object('a').posori; p.position.x, p.position.y = 6, 7");
    EXPECT_EQ(game.text("objects.a.posori.position"), R"({"x":6.0,"y":7.0,"z":3.0})");
    game.ask("local p = Object('a').posori; p.position = { 5, 5, 5 }; p.position:copy().y = 9");
    EXPECT_THAT(lua_complaints("function init() local p = Object(MakeObject { posori = {} }).posori\n"
                               "local old = p.position; p.position.x = 1; old.x = 9 end"),
                HasSubstr("game.lua:2: error: 'position' has changed since this was read from it"));
    EXPECT_EQ(game.ask("Object('a').posori.position"), "Vector(5, 5, 5)");
    game.play(2);
}

TEST(Objects, AnyPropertyCanBeBoundUntilItIsAssigned) {
    LuaRig game(R"(function init()
        MakeObject { name = "a", posori = { position = { 1, 2, 3 } }, rendermesh = {},
          generic = { health = 7 }, label = { text = Bind("generic.health") } }
        MakeObject { name = "b", posori = { position = Bind("a", "posori.position") }, collider = { sphere = 1 } } end)");
    EXPECT_EQ(game.text("objects.a.label.text"), "7");
    EXPECT_EQ(game.ask("local q = { position = { 9, 0, 0 }, sphere = 0.1 }; local before = World.overlap(q)\n"
                       "Object('a').posori.position = { 9, 0, 0 }; return before, World.overlap(q)"),
              "{}, { 2 }");
    EXPECT_EQ(game["objects.a.rendermesh.position.x"], 9);
    game.ask("Object('a').rendermesh.position = { 4, 0, 0 }; Object('a').posori.position = { 6, 0, 0 }");
    EXPECT_EQ(game["objects.a.rendermesh.position.x"], 4);
    EXPECT_THAT(game.ask("Object('a').posori.position = Bind('b', 'posori.position')"), HasSubstr("bound to itself"));
    game.ask("Destroy('a')");
    EXPECT_EQ(game.play(1)["objects.b.posori.position.x"], 0);
}

TEST(Objects, AGroupTurnsAndGoesTogether) {
    LuaRig game(R"(function init()
        local hub = MakeObject { posori = { position = { 10, 0, 0 }, orientation = { yaw = 90, pitch = 90 } } }
        MakeObject { posori = { parent = MakeObject { posori = { parent = hub, position = { 0, 2, 0 } } },
          position = { 1, 0, 0 } } } end)");
    EXPECT_EQ(game.ask("Object(3).world_position:distance { 10, 1, 2 } < 1e-5"), "true");
    EXPECT_THAT(game.ask("Object(1).posori.parent = 3"), HasSubstr("cannot be the parent"));
    game.ask("Destroy(1)");
    EXPECT_EQ(game.play(1)["object_count"], 0);
}

TEST(Objects, OrientationsComeBackFromQuaternions) {
    EXPECT_EQ(
        evaluated(
            "for yaw = -170, 170, 34 do for pitch = -80, 80, 32 do for roll = -150, 150, 60 do\n"
            "local a = Orientation { yaw = yaw, pitch = pitch, roll = roll }; local b = Orientation { a.x, a.y, a.z, "
            "a.w }\n"
            "if math.abs(b.yaw - yaw) + math.abs(b.pitch - pitch) + math.abs(b.roll - roll) > 0.01 then return a end\n"
            "end end end return 'all'"),
        "all");
}

TEST(Objects, ASpawnerKeepsToItsLimitsAndReplacesWhatIsDestroyed) {
    LuaRig game(R"(Template("bat", { posori = { position = { 0, 1, 0 } } })
        function init() MakeObject { name = "s", posori = { position = { 5, 0, 0 } },
          spawner = { template = "bat", every = 0.1, max_alive = 2, total = 3 } } end)");
    EXPECT_EQ(game.play(5)["objects.s.spawner.alive"], 0);
    EXPECT_EQ(game.play(1)["objects.s.spawner.alive"], 1);
    EXPECT_EQ(game.play(20)["objects.s.spawner.spawned"], 2);
    EXPECT_EQ(game.ask("Object(2).posori.position, Destroy(2), Destroy(3)"), "Vector(5, 1, 0), true, true");
    EXPECT_EQ(game.play(20).text("objects.s.spawner.objects"), "[4]");
    EXPECT_THAT(game.ask("Object('s').spawner.alive = 1"), HasSubstr("can only be read"));
}

TEST(Objects, AUsersComponentStepsAndHearsOfTouches) {
    LuaRig game(R"(
        Component("mover", { properties = { velocity = { 60, 0, 0 }, hits = 0 },
          step = function(self, dt) self.posori.position = self.posori.position + self.velocity * dt end,
          on_touch = function(self, other, normal) self.hits, state.nx = self.hits + 1, normal.x; Destroy(other) end })
        function init()
          MakeObject { posori = { position = { 4.5, 0, 0 } }, collider = { sphere = 1 } }
          MakeObject { name = "m", posori = {}, mover = {}, collider = { sphere = 1 } }
        end)");
    EXPECT_EQ(game.play(2)["objects.m.mover.hits"], 0);
    EXPECT_EQ(game.play(3)["objects.m.mover.hits"], 1);
    EXPECT_EQ(game["state.nx"], 1);
    EXPECT_NEAR(game["objects.m.posori.position.x"], 5, 1e-9);
}

TEST(Objects, TimersRunInOrderAndCanBeCancelled) {
    LuaRig game(R"(function note(word) state.log = state.log .. word .. math.floor(Time() * 60 + 0.5) end
        function init() state.log = ""; After(0.05, "note", "b"); After(0, "note", "a");
          After(0.05, "note", "c"); Cancel(After(0.02, "note", "x")) end)");
    EXPECT_EQ(game.play(5).text("state.log"), "a1b3c3");
}

TEST(Objects, InputsTellPressesFromHoldsAndCommandsGetAnswers) {
    LuaRig game(R"(function init() state.log = "" end
        function on_command(_, command) return command ~= "go" and "only go" or nil end
        function step(inputs)
          local i = inputs[1]
          state.log = state.log .. (i.pressed.a and "p" or i.held.cross and "h" or i.released.cross and "r" or "-") .. #i.commands
          state.x = i.left.x
        end)",
                "1 press cross\n3 release cross\n3 stick left 30 0\n4 send go\n5 send stop");
    EXPECT_EQ(game.play(5).text("state.log"), "-0p0h0r0-1");
    EXPECT_EQ(game["state.x"], 0.3);
    EXPECT_THAT(game.complaints(1), HasSubstr("refused: only go"));
}

TEST(Objects, MistakesNameTheLineAndTheNearestWord) {
    const auto in_init = [](const std::string& code) {
        return lua_complaints("Template('coin', { posori = {} })\nfunction init()\n" + code + "\nend");
    };
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"MakeObject { posoir = {} }", "did you mean 'posori'"},
        {"MakeObject { posori = { postion = { 0, 0, 0 } } }", "did you mean 'position'"},
        {"MakeObject { position = { 0, 0, 0 } }", "property of posori"},
        {"MakeObject { template = 'coni' }", "did you mean 'coin'"},
        {"MakeObject { rendermesh = { mesh = 'spere' } }", "did you mean 'sphere'"},
        {"MakeObject { rendermesh = { tint = 'greeen' } }", "did you mean 'green'"},
        {"MakeObject { posori = { position = 3 } }", "takes a vector"},
        {"MakeObject { posori = { position = { 0/0, 0, 0 } } }", "divided by zero"},
        {"MakeObject { collider = { sphere = -1 } }", "must be from"},
        {"MakeObject { collider = { sphere = 1, box = 1 } }", "one shape"},
        {"MakeObject { name = 'a' } MakeObject { name = 'a' }", "already an object"},
        {"MakeObject { generic = { f = print } }", "generic.f is a function"},
        {"Object(MakeObject { template = 'coin' }).posori.positon = 1", "did you mean 'position'"},
        {"local _ = Object(MakeObject {}).colider", "did you mean 'collider'"},
        {"Object(MakeObject {}).collider.solid = true", "has no collider"},
        {"Object('nobody').posori.position = 1", "found nothing"},
        {"local o = Object(MakeObject { posori = {} }); Destroy(o); local _ = o.posori", "has been destroyed"},
        {"World.ray { origin = { 0, 0, 0 }, directon = { 1, 0, 0 } }", "did you mean 'direction'"},
        {"MakeObjet {}", "did you mean 'MakeObject'"},
        {"After(1, 'innit')", "did you mean 'init'"},
        {"Template('late', {})", "while the files load"},
        {"state.a = +1", "no + before a value"},
        {"state.a = Vector(1, 2, 3) + 1", "a vector and a number"},
        {"x += 1", "Lua has no +="},
    };
    for (const auto& [code, hint] : mistakes) {
        EXPECT_THAT(in_init(code), AllOf(HasSubstr("game.lua:3: error"), HasSubstr(hint))) << code;
    }
    EXPECT_THAT(lua_complaints("function update() end"), HasSubstr("did you mean 'step'"));
    EXPECT_THAT(lua_complaints("local function a() error('no') end\nfunction step()\na()\nend"),
                HasSubstr("called from game.lua:3"));
}

TEST(Reload, EditedValuesReachObjectsUnlessPlayHasChangedThem) {
    const auto version = [](int worth, const std::string& lines) {
        return Folder{{"game.layout", "profile modern\nbox at=0,0,-1 size=9,9,1\nscript a.lua\n" + lines},
                      {"a.lua", "Template('coin', { generic = { worth = " + std::to_string(worth) +
                                    ", size = 1 } })\n"
                                    "function init() state.n = 0; MakeObject { template = 'coin', name = 'made' } end\n"
                                    "function step() state.n = state.n + 1 end"}};
    };
    const std::string taken = "object taken template=coin at=0,0,0\n";
    LuaRig game(version(
        1, "object a template=coin at=1,0,0 generic.size=2\nobject b template=coin at=2,0,0\nobject old at=0,0,0\n" +
               taken));
    game.ask("Object('b').generic.worth = 50; Object('b').posori.position.z = 1; Destroy('taken')");
    game.reload(version(
        7, "object a template=coin at=3,0,0 generic.size=4\nobject b template=coin at=5,0,0\nobject new at=0,0,0\n" +
               taken));
    game.play(2);
    EXPECT_EQ(game["state.n"], 3);
    EXPECT_EQ(game.text("objects.a.generic"), R"({"size":4,"worth":7})");
    EXPECT_EQ(game["objects.a.posori.position.x"], 3);
    EXPECT_EQ(game["objects.made.generic.worth"], 7);
    EXPECT_EQ(game["objects.b.generic.worth"], 50);
    EXPECT_EQ(game["objects.b.posori.position.x"], 2);
    EXPECT_EQ(game.ask("Object('old'), Object('taken'), Object('new') ~= nil"), "nil, nil, true");
}

TEST(Reload, AnObjectOutlivesItsTemplate) {
    LuaRig game("Template('t', { generic = { a = 1 }, collider = { sphere = 2 } }) function init() MakeObject { "
                "template = 't', name = 'o' } end");
    game.reload({{"game.lua", ""}});
    EXPECT_THAT(game.complaints(1), HasSubstr("no longer have a place for the template 't' of 'o'"));
    EXPECT_EQ(game["objects.o.generic.a"], 1);
    EXPECT_EQ(game["objects.o.collider.sphere"], 2);
}

TEST(Objects, EachSkipsWhatTheLoopDestroys) {
    LuaRig game = flat_rig("function init() for _ = 1, 5 do MakeObject {} end state.seen = ''\n"
                           "for o in Each() do state.seen = state.seen .. o.id; Destroy(o.id + 1) end end");
    EXPECT_EQ(game.play(1).text("state.seen"), "135");
}

TEST(Objects, MistakesWithTweensAndHooksSayWhatToWrite) {
    for (const auto& [lua, hint] : std::initializer_list<std::pair<const char*, const char*>>{
             {"Game { keys = { space = 'cross' } }", "cross = \"space\""},
             {"Game { keys = { cross = 'return' } }", "did you mean 'enter'"},
             {"Game { keys = { cross = 'e', square = 'e' } }", "'e' twice"},
             {"function on_touch() end", "belongs to a component"},
             {"function step() for _ in pairs(Each()) do end end", "Each needs no pairs"},
             {"function step(inputs) print(inputs.nudge.x) end", "inputs[1].nudge"},
             {"function init() MakeObject { posori = {}, joint = {} } end", "no body"},
             {"function init() MakeObject { posori = {}, body = {}, rendermesh = {} } end", "collider = {}"},
             {"function init() MakeObject { body = {}, collider = { box = 1 } } end", "no posori"},
             {"function init() saved.at = { [Vector(1, 2)] = true } end", ":key()"},
             {"function init() MakeObject { posori = {}, locomotion = { pushable = true } } end", "not solid"}}) {
        EXPECT_THAT(lua_complaints(lua), HasSubstr(hint));
    }
}

} // namespace
} // namespace tickyard::testing
