// Rigid bodies among everything else: sleep, solids, walkers, hooks, levels, and time travel.
#include "objects/bodies/body_rig.h"

namespace tickyard::testing {
namespace {

class BodiesAmongOthers : public InBothDimensions {};
INSTANTIATE_TEST_SUITE_P(, BodiesAmongOthers, ::testing::Bool(), dimension_name);

TEST_P(BodiesAmongOthers, AStackSleepsUntilAnythingUnderItOrNearItChanges) {
    for (const char* change :
         {"Destroy('c1')", "Destroy(1)", "Object(1).collider.enabled = false", "Teleport('c1', at(9, 0.5))",
          "Object(1).posori.position = at(0, -2)", "Object('c1').collider.box = size(0.5, 0.1)", "Push('c3', at(9, 0))",
          "Object('c2').body.mask = 2", "ball('shot', -5, 2.7, 0.3, { velocity = at(30, 0), mass = 5 })",
          "Object('c3').body.force = at(30, 0)"}) {
        LuaRig rig =
            scene("floor() for i = 1, 3 do crate('c' .. i, 0, i - 0.5, 0.5, 0.5) end crate('far', 0, 50.5, 0.5, 0.5)"
                  "block(0, 49, 1, 1)");
        ASSERT_EQ(rig.play(90).text("objects.c3.body.asleep"), "true");
        rig.ask(change);
        EXPECT_LT(value(rig.play(90), "h('c3')"), 2.2) << change;
        EXPECT_EQ(rig.text("objects.far.body.asleep"), "true") << change;
    }
}

TEST_P(BodiesAmongOthers, ASleeperWritesNothingAndIsNotWokenByItsLooks) {
    LuaRig rig = scene("floor() crate('c', 0, 0.5, 0.5, 0.5, {}, { generic = { n = 0 } })",
                       "woke = 0 function step() local c = Object('c') c.generic.n = c.generic.n + 1\n"
                       "if Time() > 1 and not c.body.asleep then woke = woke + 1 end end");
    const std::string place = rig.play(60).text("objects.c.posori");
    EXPECT_EQ(value(rig.play(60), "woke"), 0);
    EXPECT_EQ(rig.text("objects.c.posori"), place);
}

TEST_P(BodiesAmongOthers, AMovingSolidCarriesLiftsAndStrikes) {
    LuaRig rig = scene(R"(cart, lift, bat = block(0, -0.5, 2, 0.5), block(20, -0.5, 2, 0.5), block(40, 0, 0.1, 1)
        crate("rider", 0, 0.5, 0.5, 0.5) crate("lifted", 20, 0.5, 0.5, 0.5)
          ball("struck", 42, 0, 0.15, { gravity = 0 }))",
                       R"(function step()
          local t = math.max(Time() - 1, 0)
          Object(cart).posori.position = at(t, -0.5)
          Object(lift).posori.position = at(20, 2 * t - 0.5)
          Object(bat).posori.position = at(40 + math.min(30 * t, 5), 0)
        end)");
    EXPECT_NEAR(value(rig.play(240), "x('rider')"), 2.9, 0.05);
    EXPECT_NEAR(value(rig, "h('lifted')"), 6.53, 0.03);
    EXPECT_NEAR(value(rig, "vx('struck')"), 30, 1);
}

TEST_P(BodiesAmongOthers, LayersAndOneWayPlatformsLetSomeThrough) {
    LuaRig rig = scene(R"(floor() block(0, 2, 20, 0.1, { one_way = true })
        ball("thrown", 0, 0.5, 0.3, { velocity = at(0, 9) })
        ball("dropped", 3, 30, 0.3)
        ball("ghost", 6, 4, 0.3, { mask = 2 }))");
    EXPECT_NEAR(value(rig.play(240), "h('thrown')"), 2.4, 0.02);
    EXPECT_NEAR(value(rig, "h('dropped')"), 2.4, 0.02);
    EXPECT_LT(value(rig, "h('ghost')"), -20);
}

constexpr const char* walker_lua = R"(function walker(x, h, speed)
      MakeObject { name = "w", posori = { position = at(x, h + 0.9) }, collider = { capsule = { 0.3 * M, 0.6 * M } },
        locomotion = { gravity = 10 * M }, generic = { speed = speed } }
    end
    function step() local w = Object("w") w.locomotion.velocity.x = w.generic.speed * M end)";

TEST_P(BodiesAmongOthers, AWalkerPushesWhatItsStrengthCanAndFlingsNothing) {
    for (const auto& [mass, least, most] : {std::tuple(1, 5.0, 7.0), {100, 4.0, 7.0}, {400, 1.99, 2.01}}) {
        LuaRig rig = scene(fmt::format("floor() walker(0, 0, 2) crate('c', 2, 0.6, 0.7, 0.6, {{ mass = {} }})", mass),
                           walker_lua);
        const double x = value(rig.play(180), "x('c')");
        EXPECT_TRUE(x > least && x < most + 0.1) << mass << " went to " << x;
        EXPECT_NEAR(value(rig, "x('c') - x('w')"), 1, 0.1) << mass;
    }
}

TEST_P(BodiesAmongOthers, AWalkerStandsOnABodyRidesItAndTipsASeesaw) {
    LuaRig raft = scene("floor() crate('c', 0, 0.25, 2, 0.25, { friction = 0, velocity = at(1, 0) }) walker(0, 0.5, 0)",
                        walker_lua);
    EXPECT_NEAR(value(raft.play(180), "x('w')"), 3, 0.15);
    EXPECT_NEAR(value(raft, "h('w')"), 1.4, 0.03);
    LuaRig seesaw = scene(R"(floor() crate('c', 0, 0.6, 3, 0.1, { mass = 20 }, { joint = { axis = { 0, 1, 0 } } })
        walker(2, 0.7, 0))",
                          walker_lua);
    EXPECT_NEAR(value(seesaw.play(180), "tilt('c')"), 9.6, 0.5);
    EXPECT_EQ(seesaw.text("objects.w.locomotion.grounded"), "true");
}

TEST_P(BodiesAmongOthers, ALightBodyBouncesOffAWalkerAndAHeavyOneShovesIt) {
    for (const int mass : {1, 500}) {
        LuaRig rig = scene(fmt::format(R"(floor() walker(0, 0, 0)
            crate('c', -3, 1, 1, 1, {{ mass = {}, friction = 0, bounce = 0.5, velocity = at(4, 0) }}))",
                                       mass),
                           walker_lua);
        EXPECT_NEAR(value(rig.play(90), "x('w')"), mass == 1 ? 0 : 4.3, 0.15) << mass;
        EXPECT_NEAR(value(rig, "vx('c')"), mass == 1 ? -2 : 4, 0.1) << mass;
    }
}

TEST_P(BodiesAmongOthers, HooksTellOfOneImpactAndOfATouchThatLastsThroughSleep) {
    LuaRig rig = scene("floor() crate('base', 0, 0.5, 1, 0.5, { mass = 1000 }) crate('egg', 0, 6.5, 0.5, 0.5, { mass = "
                       "2 }, { egg = {} })",
                       R"(impacts, touches, enters, leaves = {}, 0, 0, 0
        Component("egg", {
          on_impact = function(_, other, impulse, point)
            impacts[#impacts + 1] = { other.name, impulse / M, height(point) } end,
          on_touch = function(_, other, normal) touches = touches + (other.name == "base" and
            height(normal * M) < -0.9 and 1 or 0) end,
          on_enter = function() enters = enters + 1 end,
          on_leave = function() leaves = leaves + 1 end }))");
    EXPECT_NEAR(value(rig.play(260), "touches"), 200, 2);
    EXPECT_EQ(rig.text("objects.egg.body.asleep"), "true");
    EXPECT_EQ(rig.ask("#impacts .. impacts[1][1] .. enters .. leaves"), "1base10");
    EXPECT_NEAR(value(rig, "impacts[1][2]"), 20, 0.6);
    EXPECT_NEAR(value(rig, "impacts[1][3]"), 1, 0.1);
}

TEST_P(BodiesAmongOthers, ADragLiftsABodyByThePointThatWasGripped) {
    LuaRig rig = scene("floor() crate('c', 0, 0.2, 2, 0.2, { mass = 300 })",
                       "held = false function step() if held then Drag('c', at(5, 8)) end end");
    rig.play(60).ask("Drag('c', at(5, 8), at(1.9, 0.2)) held = true");
    EXPECT_NEAR(value(rig.play(400), "h('c')"), 6.1, 0.15);
    EXPECT_NEAR(value(rig, "x('c')"), 5, 0.15);
    rig.ask("held = false Drag('c')");
    EXPECT_LT(value(rig.play(20), "vh('c')"), -3);
    rig.ask("Drag('c', at(5, 8))");
    EXPECT_LT(value(rig.play(300), "h('c')"), 2.1);
}

// The sync test also plays each tick from a save, in a game with empty caches.
TEST_P(BodiesAmongOthers, NoCacheChangesAResult) {
    LuaRig rig = scene(
        R"(lift = block(0, -0.5, 3, 0.5) crate("c", 0, 0.5, 0.5, 0.5) ball("b", 0.2, 1.4, 0.3, { spin_damping = 9 })
        MakeObject { posori = { parent = "c", position = at(0.6, 0) }, collider = { sphere = 0.2 * M } }
        crate("door", 5, 0, 0.5, 0.1, { damping = 9 }, { joint = { kind = "rope", at = at(5, 1) } })
        After(0.9, function() Tween(lift, "posori.position", at(1, 0), 0.2) Object("door").joint.broken = true end))",
        "", true);
    EXPECT_EQ(rig.play(45).text("objects.door.body.asleep"), "true");
    EXPECT_GT(value(rig.play(30), "h('c')"), 0.9);
}

TEST_P(BodiesAmongOthers, ACollapseGoesOnTheSameFromASaveOfAnyTick) {
    LuaRig rig = scene(R"(floor()
        for i = 0, 23 do crate('c' .. i, i % 3 * 1.1, i // 3 + 0.5, 0.5, 0.5) end
        ball("wrecker", -7, 9, 1, { mass = 40 }, { joint = { kind = "rope", at = at(0, 10), breaks_at = 2500 * M } })
        crate("apart", 60, 0.5, 0.5, 0.5))");
    const auto saved = rig.play(110).run().game().save();
    const std::unique_ptr<Game> copy = rig.run().content().restore({}, saved);
    JobPool alone(1);
    for (int tick = 0; tick < 300; ++tick) {
        Tick output{alone};
        copy->step(std::array{Input{}}, output);
    }
    EXPECT_EQ(copy->hash(), rig.play(300).run().game().hash());
    EXPECT_LT(value(rig, "h('c23')"), 6);
}

TEST(BodiesInACourse, SlideAndRollOverTrianglesAndRestOnMeshes) {
    LuaRig rig(Folder{{"game.layout", R"(profile modern
        spawn start at=-20,0,0
        box at=0,0,-1 size=60,6,1
        box at=0,6,-1 size=60,6,1
        box at=0,12,-1 size=60,6,1
        script game.lua)"},
                      {"game.lua", R"(function init()
          local function slide(name, x, collider)
            MakeObject { name = name, posori = { position = { x, -2, 0.4 } }, collider = collider,
              body = { friction = 0, velocity = { 1, 4, 0 } } }
          end
          slide("box", -3, { box = 0.4 }) slide("ball", 0, { sphere = 0.4 })
            slide("drum", 3, { cylinder = { 0.4, 0.4 } })
          MakeObject { posori = { position = { 20, 0, 1 } }, rendermesh = { mesh = "cylinder", scale = { 4, 3, 2 } },
            collider = { solid = true } }
          MakeObject { name = "cone", posori = { position = { 20, 0, 3 } }, rendermesh = { mesh = "cone" },
            collider = {}, body = {} }
        end)"}},
               "", {}, false);
    rig.play(200);
    for (const char* name : {"box", "ball", "drum"}) {
        EXPECT_NEAR(rig[fmt::format("objects.{}.body.velocity.y", name)], 4, 0.01) << name;
        EXPECT_NEAR(rig[fmt::format("objects.{}.posori.position.z", name)], 0.4, 0.005) << name;
    }
    EXPECT_NEAR(rig["objects.cone.posori.position.z"], 2.5, 0.01);
    EXPECT_EQ(rig.text("objects.cone.body.asleep"), "true");
}

TEST(BodiesInACourse, AModelThatIsABodyIsItsHullToQueriesToo) {
    LuaRig rig(R"(function init()
        for x, body in pairs { [0] = false, [5] = { gravity = 0 } } do
          MakeObject { posori = { position = { x, 0, 0 } }, rendermesh = { mesh = "ring" },
            collider = { mesh = "ring" }, body = body or nil }
        end end
        function through(x)
          local hits = 0
          for _, way in ipairs { Vector(0, 1, 0), Vector(0, 0, 1) } do
            hits = hits + (World.ray { origin = Vector(x, 0, 0) - way, direction = way } and 1 or 0)
          end
          return hits
        end)");
    EXPECT_EQ(rig.ask("through(0) .. through(5)"), "12");
}

TEST(BodiesInACourse, APlayerPushesOneAndStandsOnAnother) {
    const auto course = [](const char* spawn, const char* script) {
        return LuaRig(Folder{{"game.layout", fmt::format(R"(profile modern
            spawn start at={}
            box at=0,0,-1 size=60,60,1
            script game.lua
            object crate at=0,2,0.6 collider.box=0.6 body.mass=20)",
                                                         spawn)},
                             {"game.lua", ""}},
                      script, {}, false);
    };
    LuaRig pushing = course("0,0,0", "0 stick left 0 100");
    EXPECT_GT(pushing.play(180)["objects.crate.posori.position.y"], 5);
    EXPECT_NEAR(pushing["objects.crate.posori.position.y"] - pushing["player.y"], 1, 0.25);
    LuaRig standing = course("0.3,2.3,2", "");
    EXPECT_NEAR(standing.play(180)["player.z"], 1.2, 0.02);
    EXPECT_NEAR(standing["objects.crate.posori.position.y"], 2, 0.02);
}

TEST(BodiesOnAMap, SlideOverTilesOfSeveralKindsAndFallWhenOneIsTakenAway) {
    LuaRig rig = flat_rig(R"(function init()
        MakeMap { rows = { "                    ", "abababababababababab" },
          tiles = { { name = "a", letter = "a", solid = true }, { name = "b", letter = "b", solid = true } } }
        MakeObject { name = "c", posori = { position = { 10, 10 } }, collider = { box = 6 },
          body = { gravity = 600, friction = 0, velocity = { 70, 0 } } }
        MakeObject { name = "d", posori = { position = { 312, 10 } }, collider = { box = 6 }, body = { gravity = 600 } }
      end)");
    EXPECT_NEAR(rig.play(200)["objects.c.body.velocity.x"], 70, 0.1);
    ASSERT_EQ(rig.text("objects.d.body.asleep"), "true");
    rig.ask("SetMapCell({ 312, 24 })");
    EXPECT_GT(rig.play(30)["objects.d.posori.position.y"], 50);
}

LuaRig sand_rig(const std::string& level, const std::string& bodies, const std::string& script = "") {
    return LuaRig(Folder{{"game.yaml", "kind: sand\nsize: [256, 128]\nscript: game.lua\n" + level},
                         {"game.lua", R"(function crate(name, x, y, mass, speed)
            MakeObject { name = name, posori = { position = { x, y } }, collider = { box = 6 },
              body = { gravity = 720, mass = mass, velocity = { speed, 0 } } }
          end function init() )" + bodies +
                                          " end"}},
                  script, {}, false);
}

TEST(BodiesInSand, RestOnPowderFloatByTheirDensityAndAreThrownByBlasts) {
    LuaRig rig = sand_rig(R"(fill:
  - {material: sand, rect: [0, 100, 120, 28]}
  - {material: stone, rect: [120, 60, 8, 68]}
  - {material: water, rect: [128, 80, 128, 48]})",
                          "crate('dry', 60, 50, 100, 0) crate('wood', 160, 50, 72, 0) crate('iron', 220, 50, 900, 0)");
    EXPECT_NEAR(rig.play(400)["objects.dry.posori.position.y"], 94, 0.5);
    EXPECT_NEAR(rig["objects.wood.posori.position.y"], 80, 1.5);
    EXPECT_NEAR(rig["objects.iron.posori.position.y"], 122, 0.5);
    rig.ask("Atoms.explode({ 52, 92 }, 10)");
    EXPECT_GT(rig.play(10)["objects.dry.posori.position.x"], 70);
}

TEST(BodiesInSand, ARaftCarriesALightOneAndNotAHeavyOne) {
    for (const int mass : {20, 2000}) {
        LuaRig rig = sand_rig(R"(fill: [{material: water, rect: [0, 80, 256, 48]}]
things: [{name: raft, type: rigid, material: wood, rect: [100, 75, 40, 8]}])",
                              fmt::format("crate('c', 120, 68, {}, 0)", mass));
        EXPECT_EQ(rig.play(400)["objects.c.posori.position.y"] > 90, mass > 320) << mass;
    }
}

TEST(BodiesInSand, PlayersPushThemAndStandOnThemAndTheyKnockCrates) {
    const std::string level = "players:\n  - at: [40, 100]\n";
    LuaRig pushing = sand_rig(level, "crate('c', 60, 122, 20, 0)", "0 stick left 100 0");
    EXPECT_GT(pushing.play(120)["objects.c.posori.position.x"], 110);
    EXPECT_NEAR(pushing["objects.c.posori.position.x"] - pushing["players.1.x"], 9.5, 2);
    EXPECT_NEAR(sand_rig(level, "crate('c', 40, 122, 20, 0)").play(120)["players.1.y"], 110, 1);
    LuaRig knocking = sand_rig("things:\n  - {type: rigid, name: box, material: wood, rect: [94, 116, 12, 12]}\n",
                               "crate('c', 70, 122, 200, 300)");
    EXPECT_GT(knocking.play(90)["things.box.x"], 120);
}

} // namespace
} // namespace tickyard::testing
