#include "objects/bodies/body_rig.h"

#include <numbers>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

class Joints : public InBothDimensions {};
INSTANTIATE_TEST_SUITE_P(, Joints, ::testing::Bool(), dimension_name);

/// `period` is the time between the first two moments at which `watched()` rises through 0.
constexpr const char* period_timer = R"(local last, first
    function step()
      local now = watched()
      if last and last < 0 and now >= 0 then
        local time = Time() - now / (now - last) / 60
        period = period or first and time - first
        first = first or time
      end
      last = now
    end )";

TEST_P(Joints, APendulumKeepsItsPeriodAndItsLength) {
    for (const char* kind : {"hinge", "ball", "rope"}) {
        LuaRig rig = scene(fmt::format(R"(ball("b", 0.3, -3.989, 0.1, {{}},
            {{ joint = {{ kind = "{}", at = at(0, 0), axis = {{ 0, 1, 0 }} }} }}))",
                                       kind),
                           std::string(period_timer) + "function watched() return x('b') end");
        EXPECT_NEAR(value(rig.play(480), "period"), 2 * std::numbers::pi * std::sqrt(0.4), 0.02) << kind;
        EXPECT_NEAR(value(rig, "math.sqrt(x('b') ^ 2 + h('b') ^ 2)"), 4, 0.005) << kind;
        EXPECT_NEAR(value(rig, "Object('b').joint.load / M"), 10, 0.2) << kind;
    }
}

TEST_P(Joints, ASpringBouncesAtItsFrequencyWhateverItCarries) {
    for (const int mass : {1, 200}) {
        LuaRig rig = scene(fmt::format(R"(ball("b", 0, -3, 0.1, {{ mass = {}, gravity = 0 }},
            {{ joint = {{ kind = "spring", at = at(0, 0), length = 2 * M, frequency = 0.5, damping = 0 }} }}))",
                                       mass),
                           std::string(period_timer) + "function watched() return h('b') + 2 end");
        EXPECT_NEAR(value(rig.play(240), "period"), 2, 0.02) << mass;
    }
}

TEST_P(Joints, ARopeIsSlackUntilItsLengthAndCanBeWoundIn) {
    LuaRig rig = scene(R"(ball("b", 0, -1, 0.1, {}, { joint = { kind = "rope", at = at(0, 0), length = 3 * M } }))");
    EXPECT_NEAR(value(rig.play(30), "vh('b')"), -5, 0.01);
    EXPECT_NEAR(value(rig.play(200), "h('b')"), -3, 0.02);
    EXPECT_EQ(rig.text("objects.b.body.asleep"), "true");
    rig.ask("Tween('b', 'joint.length', M, 1)");
    EXPECT_NEAR(value(rig.play(200), "h('b')"), -1, 0.02);
    EXPECT_NEAR(value(rig, "height(JointEnds('b')[1]) - height(JointEnds('b')[2])"), -1, 0.02);
}

TEST_P(Joints, AHingeStopsAtItsLimitAndItsMotorLiftsOnlyWhatItsForceCan) {
    // The arm's weight has a torque of 10 while it is level.
    for (const auto& [force, angle] : {std::pair(5, 40), {8, 37}, {12, -30}, {1000, -30}}) {
        LuaRig rig =
            scene(fmt::format(R"(crate("arm", 1, 0, 1, 0.1, {{ spin_damping = 3 }}, {{ joint = {{ at = at(0, 0),
            axis = {{ 0, 1, 0 }}, min = -30, max = 40, speed = -45, force = {} * M * M }} }}))",
                              force));
        EXPECT_NEAR(value(rig.play(600), "Object('arm').joint.angle"), angle, 3.2) << force;
        EXPECT_NEAR(value(rig, "tilt('arm')"), angle, 3.2) << force;
    }
}

TEST_P(Joints, AMotorThatHasPressedOnALimitOrAWallTurnsBackAtOnce) {
    for (const char* stop : {"max = 20", "max = 90"}) {
        LuaRig rig = scene(fmt::format(R"(block(1.5, -2, 0.3, 1) crate("arm", 1, 0, 1, 0.1, {{ gravity = 0 }},
            {{ joint = {{ at = at(0, 0), axis = {{ 0, 1, 0 }}, min = -60, {}, speed = 300 }} }}))",
                                       stop));
        const double pressed = value(rig.play(200), "tilt('arm')");
        rig.ask("Object('arm').joint.speed = -300");
        EXPECT_NEAR(value(rig.play(9), "tilt('arm')"), pressed - 50, 12) << stop;
    }
}

TEST_P(Joints, ATautBridgeSettlesAndSleeps) {
    LuaRig rig = scene(R"(local last
        for i = 1, 16 do
          last = crate("p" .. i, i / 2 - 0.25, 0, 0.23, 0.05, { mass = 5, damping = 0.5, gravity = 20 },
                       { joint = { to = last, at = at(i / 2 - 0.5, 0), axis = { 0, 1, 0 } } })
        end
        MakeObject { posori = { parent = last }, joint = { at = at(8, 0), axis = { 0, 1, 0 } } })");
    EXPECT_EQ(rig.play(1200).text("objects.p8.body.asleep"), "true");
    EXPECT_GT(value(rig, "h('p8')"), -0.5);
}

TEST_P(Joints, AMotorTurnsOnAndOnAtItsSpeed) {
    LuaRig rig = scene(R"(crate("sail", 0, 0, 2, 0.1, {}, { joint = { axis = { 0, 1, 0 }, speed = 1.5 } })
        crate("fan", 9, 0, 2, 0.1, {}, { joint = { axis = { 0, 1, 0 }, speed = 900 } }))");
    EXPECT_NEAR(value(rig.play(600), "tilt('sail')"), 15, 0.1);
    EXPECT_NEAR(value(rig, "spin('fan')"), 900, 1);
    EXPECT_NEAR(value(rig, "x('fan')"), 9, 0.01);
}

TEST_P(Joints, ASliderKeepsToItsAxisAndItsLimits) {
    LuaRig rig = scene(R"(crate("c", 0, 0, 0.5, 0.5, {}, { joint = { kind = "slider", axis = at(1, -1), max = 2 * M } })
        crate("lift", 9, 0, 0.5, 0.5, {}, { joint = { kind = "slider", axis = at(0, 1), speed = M, max = 3 * M } })
        Push("c", at(0, 3), at(1, 0)))");
    EXPECT_NEAR(value(rig.play(120), "h('lift')"), 2, 0.02);
    EXPECT_NEAR(value(rig.play(120), "h('lift')"), 3, 0.02);
    EXPECT_NEAR(value(rig, "x('c')"), std::numbers::sqrt2, 0.02);
    EXPECT_NEAR(value(rig, "h('c')"), -std::numbers::sqrt2, 0.02);
    EXPECT_NEAR(value(rig, "tilt('c')"), 0, 0.1);
}

TEST_P(Joints, AWeldHoldsUpToItsLimitAndThenBreaksOnce) {
    for (const int most : {15, 25}) {
        LuaRig rig = scene(fmt::format(R"(crate("c", 1, 0, 1, 0.1, {{ mass = 2 }},
            {{ frail = {{}}, joint = {{ kind = "weld", at = at(0, 0), breaks_at = {} * M }} }}))",
                                       most),
                           "breaks = 0 Component('frail', { on_break = function() breaks = breaks + 1 end })");
        EXPECT_EQ(value(rig.play(60), "breaks"), most < 20 ? 1 : 0);
        EXPECT_NEAR(value(rig, "h('c')"), most < 20 ? -5 : 0, most < 20 ? 0.3 : 0.01);
    }
}

TEST_P(Joints, ABridgeOfPlanksBearsACrateAndFallsWhenAnEndLetsGo) {
    LuaRig rig = scene(R"(local last
        for i = 1, 10 do
          last = crate("p" .. i, i - 0.5, 0, 0.5, 0.08, { damping = 1 },
            { joint = { to = last, at = at(i - 1, 0), axis = { 0, 1, 0 } } })
        end
        MakeObject { name = "end", posori = { parent = last }, joint = { at = at(10, 0), axis = { 0, 1, 0 } } }
        crate("load", 5, 0.5, 0.4, 0.4, { mass = 5 }))");
    EXPECT_NEAR(value(rig.play(400), "h('load')"), 0, 0.6);
    rig.ask("Object('end').joint.broken = true");
    EXPECT_LT(value(rig.play(600), "h('p10')"), -8);
    rig.ask("Destroy('p1')");
    EXPECT_LT(value(rig.play(300), "h('p2')"), -20);
}

TEST_P(Joints, AChainWithAHeavyEndGainsNoEnergyAndHardlyStretches) {
    LuaRig rig = scene(R"(local last
        for i = 1, 12 do
          last = crate(nil, i * 0.5 - 0.25, 0, 0.25, 0.05, {},
            { joint = { kind = "ball", to = last, at = at(i * 0.5 - 0.5, 0) } })
        end
        ball("end", 6.4, 0, 0.4, { mass = 20 }, { joint = { kind = "ball", to = last, at = at(6, 0) } }))",
                       R"(highest, longest = -9, 0
        function step()
          highest = Time() > 1 and math.max(highest, h("end")) or highest
          longest = math.max(longest, math.sqrt(x("end") ^ 2 + h("end") ^ 2))
        end)");
    EXPECT_LT(value(rig.play(1200), "highest"), 0.1);
    EXPECT_LT(value(rig, "longest"), 6.6);
}

TEST_P(Joints, WhatHangsFromAMovingObjectGoesWithIt) {
    LuaRig rig =
        scene(R"(MakeObject { name = "crane", posori = {} }
        crate("c", 0, -2, 0.3, 0.3, {}, { joint = { kind = "weld", to = "crane" } }))",
              "function step() if Time() > 1 then Object('crane').posori.position = at(2 * (Time() - 1), 0) end end");
    EXPECT_NEAR(value(rig.play(180), "x('c')"), 4, 0.02);
    EXPECT_NEAR(value(rig, "vx('c')"), 2, 0.02);
}

TEST_P(Joints, ACarDrivesAtItsWheelsSpeedAndIsTeleportedWhole) {
    LuaRig rig = scene(R"(floor()
        local car = MakeObject { name = "car",
          posori = { position = at(0, 0.7), orientation = { yaw = M == 1 and -90 or 0 } },
          collider = { box = M == 1 and { 0.6, 1, 0.2 } or size(1, 0.2) }, body = { mass = 100, gravity = 10 * M } }
        for i = 0, M == 1 and 3 or 1 do
          local side = Vector(0, M == 1 and i // 2 * 1.4 - 0.7 or 0, 0)
          MakeObject { name = "w" .. i, posori = { position = at(i % 2 * 1.6 - 0.8, 0.35) + side },
            collider = { sphere = 0.35 * M }, body = { mass = 8, friction = 1, gravity = 10 * M },
            joint = { kind = "wheel", to = car, speed = math.deg(12 / 0.35), force = 80 * M * M } }
        end)");
    EXPECT_NEAR(value(rig.play(360), "vx('car')"), 12, 0.2);
    // It sags by gravity over the square of its angular frequency.
    EXPECT_NEAR(value(rig, "h('car')"), 0.7 - 10 / std::pow(4 * std::numbers::pi, 2), 0.02);
    rig.ask("Teleport('car', at(-50, 0.7)) for w in Each('joint') do w.joint.speed = 0 end");
    EXPECT_NEAR(value(rig.play(60), "x('w0')"), -50.8, 0.1);
    EXPECT_NEAR(value(rig, "x('car')"), -50, 0.1);
}

TEST_P(Joints, MistakesAreNamed) {
    for (const auto& [joint, complaint] : {std::pair("{ to = 'b' }", "joins a body to itself"),
                                           {"{ to = 'nobody' }", "joint.to"},
                                           {"{ min = 2, max = 1 }", "above its max"},
                                           {"{ kind = 'slider', axis = { 0, 0 } }", "axis of no length"}}) {
        EXPECT_THAT(scene(fmt::format("ball('b', 0, 0, 1, {{}}, {{ joint = {} }})", joint)).complaints(1),
                    HasSubstr(complaint));
    }
    EXPECT_THAT(scene("ball('b', 0, 0, 1, {}, { locomotion = {} })").complaints(1),
                HasSubstr("both a body and locomotion"));
}

LuaRig unsynced(const char* lua) {
    return LuaRig(Folder{{"game.lua", lua}}, "", {}, false);
}

TEST(JointsIn3D, SteeredWheelsTakeACarRoundTheCircleThatTheirAngleGives) {
    LuaRig rig = unsynced(R"(function init()
        MakeObject { posori = { position = { 0, 0, -1 } }, collider = { box = { 99, 99, 1 }, solid = true } }
        MakeObject { name = "car", posori = { position = { 0, 0, 0.6 } }, collider = { box = { 0.5, 1, 0.15 } },
          body = { mass = 100 } }
        for i = 0, 3 do
          MakeObject { posori = { position = { i % 2 * 1.4 - 0.7, i // 2 * 2 - 1, 0.35 }, orientation = { roll = 90 } },
            collider = { cylinder = { 0.35, 0.1 } }, body = { mass = 8, friction = 1 },
            joint = { kind = "wheel", to = "car", steer = i // 2 * 15, speed = i < 2 and 700 or nil, force = 30 } }
        end end
        widest = 0
        function step() widest = math.min(widest, Object("car").posori.position.x) end)");
    EXPECT_NEAR(std::stod(rig.play(600).ask("widest")), -2 * 2 / std::tan(std::numbers::pi / 12), 1.5);
}

TEST(JointsIn3D, ABallLeansNoFurtherThanItsMax) {
    LuaRig rig = unsynced(R"(function init()
        MakeObject { name = "mast", posori = { position = { 0, 0, 2 } }, collider = { capsule = { 0.1, 1 } },
          body = { velocity = { 1, 1, 0 }, damping = 1 },
            joint = { kind = "ball", at = { 0, 0, 0 }, max = 60 } } end)");
    EXPECT_NEAR(rig.play(300)["objects.mast.posori.position.z"], 1, 0.03);
}

} // namespace
} // namespace tickyard::testing
