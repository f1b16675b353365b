#include "support/lua_rig.h"

#include <fmt/core.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

const std::string tools = R"(
    function wall(at, half, more) local id = MakeObject { posori = { position = at }, collider = { box = half, solid = true } }
      for name, value in pairs(more or {}) do Object(id)[name] = value end end
    function body(at, collider, locomotion)
      MakeObject { name = "b", posori = { position = at }, collider = collider, locomotion = locomotion } end
    function mover() return Object("b").locomotion end
)";
const std::string in_pixels = "Game { pixels = { 320, 180 } }\n";
const std::string floor = "wall({ 0, 0, -0.5 }, { 30, 30, 0.5 }) ";
const std::vector<std::string> shapes{"{ box = { 0.3, 0.3, 0.9 } }", "{ capsule = { 0.3, 0.6 } }"};

LuaRig rig(const std::string& head, const std::string& init, const std::string& step = "", bool sync = false) {
    return LuaRig(
        Folder{{"game.lua", head + tools + "function init() " + init + " end function step() " + step + " end"}}, "",
        {}, sync);
}

double at(const LuaRig& game, const char* axis) {
    return game[std::string("objects.b.posori.position.") + axis];
}

TEST(Locomotion, NothingSnagsOnARowOfTilesAnywhere) {
    for (const std::string shape : {"{ box = 8 }", "{ sphere = 8 }", "{ capsule = { 4, 4 } }"}) {
        for (const double origin : {0.0, 0.1, 5000.3}) {
            for (const int gravity : {0, 900}) {
                LuaRig game = rig(in_pixels,
                                  fmt::format("for i = 0, 19 do wall({{ {0} + 16 * i, {0} + 16 }}, 8) end body({{ {0}, "
                                              "{0} }}, {1}, {{ gravity = {2} }})",
                                              origin, shape, gravity),
                                  "mover().velocity = { 120, 60 }");
                EXPECT_NEAR(at(game.play(120), "x"), origin + 240, 0.1) << shape << origin << " " << gravity;
                EXPECT_NEAR(at(game, "y"), origin, 0.02);
            }
        }
    }
}

TEST(Locomotion, NothingTunnelsOrLeavesAClosedRoom) {
    for (const std::string shape : {"{ box = 0.3 }", "{ sphere = 0.3 }", "{ capsule = { 0.3, 0.3 } }"}) {
        for (const std::string rules : {"{}", "{ gravity = 0 }", "{ bounce = 1 }"}) {
            rig("",
                "for _, n in ipairs { Vector(1, 0, 0), Vector(0, 1, 0), Vector(0, 0, 1) } do for s = -3, 3, 6 do "
                "wall(n * s, Vector(4, 4, 4) - n * 3.99) end end "
                "wall({ 1, 1, -2 }, 0.7, { posori = { orientation = { yaw = 30, pitch = 20 } } }) body({ 0, 0, 0 }, " +
                    shape + ", " + rules + ")",
                "local p = Object('b').posori.position; assert(math.max(math.abs(p.x), math.abs(p.y), math.abs(p.z)) < "
                "2.71, 'out: ' .. p)\n"
                "mover().velocity = Vector(math.random(-9, 9), math.random(-9, 9), math.random(-9, 9)) * 10 ^ "
                "math.random(0, 2)")
                .play(200);
        }
    }
}

TEST(Locomotion, ClimbsAStepButNotAWallAndSaysWhatItMet) {
    for (const std::string& shape : shapes) {
        LuaRig game = rig("",
                          floor +
                              "wall({ 0, 4, 0 }, { 2, 2, 0.25 }) wall({ 0, 5, 0 }, { 2, 0.5, 0.7 }, { collider = { tag "
                              "= 'high' } }) body({ 0, 0, 2 }, " +
                              shape + ", {})",
                          "mover().velocity.y = 4", true);
        EXPECT_NEAR(at(game.play(80), "y"), 4.2, 0.01) << shape;
        EXPECT_NEAR(at(game, "z"), 1.15, 0.01);
        EXPECT_EQ(game.text("objects.b.locomotion.wall.tag"), "high");
        EXPECT_EQ(game["objects.b.locomotion.ground.id"], 2);
    }
}

TEST(Locomotion, KeepsToASlopeAndDoesNotSlipOnIt) {
    for (const std::string& shape : shapes) {
        LuaRig game = rig(
            "",
            "wall({ 0, 0, -1 }, { 30, 30, 1 }, { posori = { orientation = { pitch = 30 } } }) body({ 0, 0, 1.5 }, " +
                shape + ", {})",
            "mover().velocity.y = Time() < 1 and 0 or Time() < 2 and 6 or -6; assert(Time() < 0.5 or "
            "mover().grounded)");
        EXPECT_NEAR(at(game.play(59), "y"), 0, 0.01) << shape;
        EXPECT_NEAR(at(game.play(60), "y"), 6, 0.15);
        EXPECT_NEAR(at(game.play(60), "y"), 0, 0.15);
    }
}

TEST(Locomotion, RidesAPlatformAndJumpsThroughAOneWayOne) {
    LuaRig riding = rig(
        in_pixels, "body({ 0, -12 }, { box = 8 }, { gravity = 900 }) wall({ 0, 0 }, { 20, 4 }, { locomotion = {} })",
        "Object(2).locomotion.velocity = { Time() > 0.05 and 60 or 0, Time() > 0.05 and 120 or 0 }", true);
    EXPECT_NEAR(at(riding.play(63), "x"), 60, 0.01);
    EXPECT_NEAR(at(riding, "y"), 108, 0.01);
    LuaRig jumping =
        rig(in_pixels, "wall({ 0, -30 }, { 20, 2 }, { collider = { one_way = true } }) body({ 0, 0 }, { box = "
                       "8 }, { gravity = 900, velocity = { 0, -330 } })");
    EXPECT_NEAR(at(jumping.play(60), "y"), -40, 0.01);
}

TEST(Locomotion, BouncesWithNoLossOfSpeed) {
    LuaRig game = rig(
        in_pixels, "wall({ 40, 0 }, { 5, 99 }) body({ 0, 0 }, { sphere = 5 }, { bounce = 1, velocity = { 60, 30 } })");
    EXPECT_NEAR(at(game.play(60), "x"), 0, 0.01);
    EXPECT_NEAR(at(game, "y"), 30, 0.01);
}

TEST(Animation, NewKeysStartOneThatHadEnded) {
    LuaRig game = rig(in_pixels,
                      "body({ 0, 0 }, { box = 1 }, {}) Object('b').animation = { loop = false, keys = { "
                      "['posori.position'] = { { 0, { 0, 0 } }, { 0.5, { 10, 0 } } } } }",
                      "if Time() > 1 then Object('b').animation.keys = { ['posori.position'] = { { 0, { 10, 0 } }, "
                      "{ 0.5, { 30, 0 } } } } end");
    EXPECT_NEAR(at(game.play(55), "x"), 10, 0.01);
    EXPECT_NEAR(at(game.play(21), "x"), 20, 1);
    EXPECT_NEAR(at(game.play(60), "x"), 30, 0.01);
}

TEST(Paths, LeadOutOfATrapAndThroughADoorOnceItOpens) {
    LuaRig game = rig(
        in_pixels,
        "wall({ 48, 0 }, { 8, 56 }) wall({ 0, 48 }, { 40, 8 }) wall({ 0, -48 }, { 40, 8 }) wall({ -48, 0 }, { 8, 56 }) "
        "body({ 0, 0 }, { box = 6 }, { goal = { 100, 3 }, speed = 150 })",
        "if Time() > 1 then Destroy(4) end");
    // Shut in, it waits within its own width of the wall that is nearest the goal.
    EXPECT_NEAR(at(game.play(60), "x"), 28, 6);
    EXPECT_EQ(game.play(200).text("objects.b.locomotion.arrived"), "true");
    EXPECT_NEAR(at(game, "y"), 3, 0.1);
}

TEST(Paths, InACourseTakeTheStairsAndGoRoundAPit) {
    for (const std::string& shape : shapes) {
        LuaRig game(Folder{{"game.layout",
                            "profile modern\nscript a.lua\nspawn s at=0,12,1.5\nbox at=0,0,-1 size=12,4,1\nbox "
                            "at=5,4,-1 size=2,4,1\nbox at=0,10,-1 size=12,8,1\n"
                            "box at=0,12.5,0 size=12,3,1.5\nstairs at=-4,9.5,0 width=2 steps=6 rise=0.25 run=0.5"},
                           {"a.lua", tools + "function init() body({ 0, 0, 0.9 }, " + shape +
                                         ", { goal = Player(1), near = 1, speed = 6 }) end"}},
                    "", {}, false);
        EXPECT_EQ(game.play(360).text("objects.b.locomotion.arrived"), "true")
            << shape << game.text("objects.b.posori");
        EXPECT_NEAR(at(game, "z"), 2.4, 0.02);
    }
}

TEST(Animation, FramesGoOnWhenGivenAgainAndStartAfreshWhenChanged) {
    LuaRig game = rig(in_pixels, "state.seen = ''; MakeObject { sprite = {}, animation = { rate = 30 } }",
                      "state.seen = state.seen .. Object(1).sprite.frame; Object(1).animation.frames = Time() < 0.12 "
                      "and { 4, 5, 6 } or { 8, 9 }",
                      true);
    EXPECT_EQ(game.play(12).text("state.seen"), "144556648899");
}

TEST(Animation, KeysEaseLoopAndEnd) {
    const std::string keys = "keys = { ['posori.position'] = { { 0, { 0, 0 } }, { 1, { 8, 0 }, 'in' } }, "
                             "['generic.word'] = { { 0, 'a' }, { 0.5, 'b' } } }";
    const auto made = [&](const std::string& options) {
        return rig("", "MakeObject { name = 'b', posori = { position = { 100, 0 } }, generic = {}, animation = { " +
                           options + keys + " } }");
    };
    LuaRig once = made("loop = false, ");
    EXPECT_NEAR(at(once.play(15), "x"), 0.5, 1e-9);
    EXPECT_EQ(once.text("objects.b.generic.word"), "a");
    EXPECT_EQ(at(once.play(60), "x"), 8);
    EXPECT_EQ(
        once.ask("Object('b').posori.position.x = 3; return Object('b').animation.done, Object('b').generic.word"),
        "true, b");
    EXPECT_EQ(at(once, "x"), 3);
    EXPECT_NEAR(at(made("").play(90), "x"), 2, 1e-9);
    EXPECT_NEAR(at(made("and_back = true, relative = true, ").play(105), "x"), 100.5, 1e-9);
    EXPECT_EQ(
        evaluated(
            "for _, name in ipairs { 'linear', 'smooth', 'in', 'out', 'step', 'back', 'elastic', 'bounce' } do\n"
            "assert(math.abs(math.ease(name, 0)) + math.abs(math.ease(name, 1) - 1) < 1e-9, name) end return 'ends'"),
        "ends");
    EXPECT_THAT(lua_complaints("Template('t', { animation = { keys = { ['posori.postion'] = { { 0, 1 } } } } })"),
                HasSubstr("did you mean 'position'"));
    EXPECT_THAT(
        lua_complaints(
            "function init() MakeObject { animation = { keys = { ['light.range'] = { { 1, 1 }, { 0, 2 } } } } } end"),
        HasSubstr("in order of time"));
}

TEST(Animation, AMannequinTakesItsPose) {
    const auto highest = [](const std::string& pose) {
        const Scene scene =
            rig("", "MakeObject { posori = {}, rendermesh = { mesh = 'mannequin' }, animation = { pose = '" + pose +
                        "' } }")
                .play(20)
                .scene();
        return std::ranges::max(scene.draws, {}, [](const Draw& draw) { return draw.transform.position.z; })
            .transform.position.z;
    };
    EXPECT_NEAR(highest("stand"), 1.68, 0.05);
    EXPECT_GT(highest("wave"), 1.85);
    EXPECT_LT(highest("lie"), 0.6);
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
    LuaRig game = flat_rig(R"(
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
    LuaRig game = flat_rig(R"(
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

} // namespace
} // namespace tickyard::testing
