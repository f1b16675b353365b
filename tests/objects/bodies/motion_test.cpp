// Rigid bodies against closed forms, and the scenes that show whether a solver is steady.
#include "objects/bodies/body_rig.h"

#include <numbers>

namespace tickyard::testing {
namespace {

constexpr double degree = std::numbers::pi / 180;

class BodyMotion : public InBothDimensions {};
INSTANTIATE_TEST_SUITE_P(, BodyMotion, ::testing::Bool(), dimension_name);

TEST_P(BodyMotion, ABallRollsDownASlopeAsItsInertiaAllows) {
    LuaRig rig = scene(R"(block(0, 0, 40, 1, {}, 20)
        ball("b", 1.5 * math.sin(math.rad(20)), 1.5 * math.cos(math.rad(20)), 0.5, { friction = 1 }))");
    const double along = (GetParam() ? 2.0 / 3 : 5.0 / 7) * 10 * std::sin(20 * degree) * 2;
    EXPECT_NEAR(value(rig.play(120), "vx('b')"), along * std::cos(20 * degree), 0.02 * along);
    EXPECT_NEAR(value(rig, "spin('b')") * degree * 0.5, along, 0.03 * along);
}

TEST_P(BodyMotion, ACrateSlidesOnlyOnASlopeThatIsSteeperThanItsFrictionHolds) {
    for (const double slope : {15.0, 25.0, 28.0, 40.0}) {
        LuaRig rig = scene(fmt::format(R"(block(0, 0, 40, 1, {{}}, {0})
            crate("c", 1.25 * math.sin(math.rad({0})), 1.25 * math.cos(math.rad({0})), 0.5, 0.25, {{}},
              {{ tilt = {0} }}))",
                                       slope));
        const double along = 2 * 10 * std::max(std::sin(slope * degree) - 0.5 * std::cos(slope * degree), 0.0);
        EXPECT_NEAR(value(rig.play(120), "vx('c')"), along * std::cos(slope * degree), 0.03) << slope;
    }
}

TEST_P(BodyMotion, FrictionStopsACrateAfterTheDistanceThatItShould) {
    LuaRig rig = scene(R"(floor() block(0, 9, 30, 1, { friction = 0.02 })
        crate("c", 0, 0.25, 0.5, 0.25, { velocity = at(6, 0) })
        crate("ice", 0, 10.25, 0.5, 0.25, { velocity = at(3, 0) }))");
    EXPECT_NEAR(value(rig.play(300), "x('c')"), 6 * 6 / (2 * 0.5 * 10), 0.1);
    EXPECT_NEAR(value(rig, "x('ice')"), 3 * 3 / (2 * 0.1 * 10), 0.1);
}

TEST_P(BodyMotion, ACollisionKeepsMomentumAndLosesWhatItsBounceSays) {
    for (const double bounce : {0.0, 0.5, 1.0}) {
        LuaRig rig = scene(fmt::format(R"(ball("a", 0, 0, 0.5, {{ gravity = 0, velocity = at(4, 0), bounce = {} }})
            ball("b", 3.03, 0, 0.5, {{ gravity = 0, mass = 3 }}))",
                                       bounce));
        EXPECT_NEAR(value(rig.play(60), "vx('a')"), 1 - 3 * bounce, 0.01) << bounce;
        EXPECT_NEAR(value(rig, "vx('b')"), 1 + bounce, 0.01) << bounce;
    }
}

TEST_P(BodyMotion, ABouncingBallRisesByTheSquareOfItsBounceAndThenRests) {
    LuaRig rig = scene(R"(floor() ball("b", 0, 5.5, 0.5, { bounce = 0.7 }))",
                       "top = 0 function step() if Time() > 1.2 then top = math.max(top, h('b') - 0.5) end end");
    EXPECT_NEAR(value(rig.play(150), "top"), 5 * 0.49, 0.15);
    EXPECT_EQ(rig.play(400).text("objects.b.body.asleep"), "true");
}

TEST_P(BodyMotion, PushesForcesAndDampingDoWhatTheirUnitsSay) {
    LuaRig rig = scene(R"(crate("pushed", 0, 0, 0.5, 0.5, { gravity = 0, mass = 4 })
        Push("pushed", at(8, 0), at(0, 0.5))
        crate("forced", 0, 10, 0.5, 0.5, { gravity = 0, mass = 4, force = at(8, 0), torque = turning(2 * M * M) })
        crate("damped", 0, 20, 0.5, 0.5, { gravity = 0, velocity = at(6, 0), damping = 2 })
        crate("locked", 0, 30, 0.5, 0.5, { gravity = 0, lock_rotation = true })
        Push("locked", at(1, 0), at(0, 30.5)))");
    const double inertia = 4.0 / 6;
    EXPECT_NEAR(value(rig, "vx('pushed')"), 2, 1e-4);
    EXPECT_NEAR(value(rig, "spin('pushed')") * degree, 8 * 0.5 / inertia, 1e-2);
    EXPECT_NEAR(value(rig.play(58), "vx('forced')"), 2, 1e-2);
    EXPECT_NEAR(value(rig, "spin('forced')") * degree, 2 / inertia, 0.06);
    EXPECT_NEAR(value(rig.play(200), "x('damped')"), 3, 0.03);
    EXPECT_EQ(value(rig, "tilt('locked')"), 0);
}

TEST_P(BodyMotion, AStackOfTenStandsForAMinuteWithNoHelpFromSleep) {
    LuaRig rig =
        scene("floor() for i = 1, 10 do crate('c' .. i, i % 2 * 0.02, i - 0.5, 0.5, 0.5, { sleep = false }) end");
    EXPECT_NEAR(value(rig.play(3600), "h('c10')"), 9.5, 0.05);
    EXPECT_NEAR(value(rig, "x('c10')"), 0, 0.05);
}

TEST_P(BodyMotion, APyramidOf210StandsForAMinuteWithNoHelpFromSleep) {
    LuaRig rig = scene(R"(floor() for row = 1, 20 do for i = 1, 21 - row do
        crate(row == 20 and 'top' or nil, (i - (22 - row) / 2) * 1.05, row - 0.5, 0.5, 0.5, { sleep = false })
          end end)");
    EXPECT_NEAR(value(rig.play(3600), "h('top')"), 19.5, 0.1);
    EXPECT_NEAR(value(rig, "x('top')"), 0, 0.1);
}

TEST_P(BodyMotion, NothingSnagsOnTheSeamsOfAFloorOfTiles) {
    LuaRig rig = scene(R"(for i = 0, 80 do block(i * 0.5, -0.25, 0.25, 0.25) block(i * 0.5, 9.75, 0.25, 0.25) end
        crate("c", 1, 0.3, 0.4, 0.3, { friction = 0, velocity = at(3.1, 0) })
        ball("b", 1, 10.3, 0.3, { friction = 0, velocity = at(3.1, 0) }))");
    EXPECT_NEAR(value(rig.play(600), "vx('c')"), 3.1, 0.01);
    EXPECT_NEAR(value(rig, "vx('b')"), 3.1, 0.01);
    EXPECT_NEAR(value(rig, "tilt('c')"), 0, 0.5);
}

TEST_P(BodyMotion, NoSpeedTakesABodyThroughAThinWallOrAnotherBody) {
    for (const int speed : {5, 20, 60, 115, 400}) {
        LuaRig rig = scene(fmt::format(R"(local v = at({}, 0)
            block(7.3, 0, 0.02, 3) ball("ball", 0, 0, 0.1, {{ gravity = 0, velocity = v }})
            block(7.3, 11.3, 0.02, 0.5) crate("rod", 0, 10, 0.05, 2, {{ gravity = 0, velocity = v }})
            crate("plank", 7.3, 20, 0.04, 2, {{ gravity = 0, mass = 50 }})
            ball("shot", 0, 20, 0.1, {{ gravity = 0, velocity = v }}))",
                                       speed));
        EXPECT_LT(value(rig.play(120), "x('ball')"), 7.3) << speed;
        EXPECT_GT(value(rig, "math.abs(spin('rod'))"), 1) << speed;
        EXPECT_LT(value(rig, "x('shot') - x('plank')"), 0) << speed;
        EXPECT_NEAR(value(rig, "vx('plank')"), std::min(speed, GetParam() ? 120 : 500) / 51.0, 0.02) << speed;
    }
}

TEST_P(BodyMotion, ChildrenMakeOneBodyThatTurnsAboutItsCentreOfMass) {
    LuaRig rig = scene(R"(floor()
        local hammer = crate("hammer", 0, 3, 0.1, 1)
        MakeObject { posori = { parent = hammer, position = at(0.6, 0.75) }, collider = { box = size(0.5, 0.25) } }
        MakeObject { posori = { parent = hammer }, collider = { sphere = 5 * M, sensor = true } }
        crate("plain", 5, 3, 0.1, 1))");
    EXPECT_NEAR(value(rig.play(400), "h('plain')"), 1, 0.02);
    EXPECT_LT(value(rig, "h('hammer')"), 0.8);
    EXPECT_GT(value(rig, "tilt('hammer')"), 20);
}

TEST_P(BodyMotion, EveryShapeComesToRestOnTheFloorAtItsOwnHeight) {
    LuaRig rig = scene(R"(floor()
        local wedge = { at(-1, -0.3), at(1, -0.3), at(0.2, 0.6) }
        local gem = {}
        for i = 1, 12 do
          gem[i] = at(math.cos(i * math.pi / 6), 0.4 * math.sin(i * math.pi / 6) + (i == 9 and 0.2 or 0))
        end
        for _, points in ipairs(M == 1 and { wedge, gem } or {}) do
          for i = 1, #points do points[i].y = -1 points[#points + 1] = points[i] + Vector(0, 2, 0) end
        end
        crate("wedge", 0, 1, 1, 1, {}, { collider = { hull = wedge }, tilt = 10 })
        crate("gem", 5, 1, 1, 1, {}, { collider = { hull = gem }, tilt = 5 })
        crate("pill", 10, 2, 1, 1, { spin_damping = 1 }, { collider = { capsule = { 0.3 * M, 0.6 * M } }, tilt = 50 })
        crate("drum", 15, 1, 1, 1, { spin_damping = 1 },
          { collider = { cylinder = { 0.5 * M, 0.5 * M } }, tilt = 10 }))");
    rig.play(500);
    for (const auto& [name, height] : {std::pair("wedge", 0.3), {"gem", 0.346}, {"pill", 0.3}, {"drum", 0.5}}) {
        EXPECT_NEAR(value(rig, fmt::format("h('{}')", name)), height, 0.015) << name;
        EXPECT_EQ(rig.text(fmt::format("objects.{}.body.asleep", name)), "true") << name;
    }
    EXPECT_NEAR(value(rig, "World.ray { origin = at(x('wedge') + 0.6, 3), direction = at(0, -1) }.distance / M"), 2.55,
                0.02);
}

TEST_P(BodyMotion, BodiesMadeInsideEachOtherPartGently) {
    LuaRig rig =
        scene(R"(floor() block(0, 0, 0.3, 0.3)
        for i = 1, 19, 2 do
          ball('c' .. i, 0, 0.2, 0.5)
          crate('c' .. i + 1, 0, 0.2, 0.5, 0.5)
        end)",
              "fastest = 0 function step() for i = 1, 20 do fastest = math.max(fastest, vh('c' .. i)) end end");
    EXPECT_LT(value(rig.play(200), "fastest"), 8);
    for (int index = 1; index <= 20; ++index) {
        EXPECT_GT(value(rig, fmt::format("h('c{}')", index)), 0.4) << index;
    }
}

TEST_P(BodyMotion, ExtremesGiveAnErrorOrNumbers) {
    LuaRig rig = scene(R"(floor()
        crate("light", 0, 0.5, 0.5, 0.5, { mass = 0.001 }) crate("heavy", 0, 1.5, 0.5, 0.5, { mass = 1e6 })
        crate("flung", 9, 0.5, 0.5, 0.5, { mass = 0.001, force = { 1e9, 1e9, 1e9 }, torque = 1e9 })
        Push("flung", { 1e9, -1e9, 1e9 }, { 1e9, 1e9, -1e9 })
        crate("flat", 20, 1, 0, 0) ball("speck", 25, 1, 0.0001) crate("vast", 0, 1e6, 1e6, 1e5, { gravity = 1e4 })
        MakeObject { name = "shapeless", posori = {}, body = { spin = 1e9, velocity = { 1e9, 0 } },
          joint = { kind = "rope", to = "heavy" } })");
    rig.play(100);
    for (const char* name : {"light", "heavy", "flung", "flat", "speck", "vast", "shapeless"}) {
        EXPECT_TRUE(std::isfinite(value(rig, fmt::format("x('{0}') + h('{0}') + vx('{0}') + tilt('{0}')", name))))
            << name;
    }
    for (const char* mass : {"0", "-1", "0/0", "1/0"}) {
        EXPECT_THAT(rig.ask(fmt::format("Object('light').body.mass = {}", mass)), ::testing::HasSubstr("body.mass"));
    }
    EXPECT_THAT(rig.ask("Push('light', { 0/0, 0 })"), ::testing::HasSubstr("impulse"));
    EXPECT_THAT(rig.ask("Push(1, { 1, 0 })"), ::testing::HasSubstr("has no body"));
    EXPECT_THAT(rig.ask("Object(1).collider.hull = { { 0, 0 }, { 1, 1 }, { 2, 2 } }"), ::testing::HasSubstr("enclose"));
}

TEST_P(BodyMotion, TimeScaleSlowsAndSpeedsAFall) {
    for (const double scale : {0.25, 1.0, 4.0}) {
        LuaRig rig =
            scene(fmt::format("TimeScale({}) floor() ball('b', 0, 100, 0.5) crate('c', 5, 0.5, 0.5, 0.5)", scale));
        EXPECT_NEAR(value(rig.play(static_cast<int>(60 / scale)), "vh('b')"), -10, 0.01) << scale;
        EXPECT_NEAR(value(rig, "h('c')"), 0.5, 0.01) << scale;
    }
}

} // namespace
} // namespace tickyard::testing
