// Seeded heaps of every shape and joint, with values from the ordinary to the absurd.
#include "objects/bodies/body_rig.h"
#include "support/seeds.h"

namespace tickyard::testing {
namespace {

class RandomBodies : public InBothDimensions {};
INSTANTIATE_TEST_SUITE_P(, RandomBodies, ::testing::Bool(), dimension_name);

constexpr const char* heap_lua = R"(
    local function between(low, high) return low + (high - low) * math.random() end
    local function one_of(list) return list[math.random(#list)] end
    local function about(reach) return between(-reach, reach) end
    local function point(reach)
      return at(about(reach), about(reach)) + Vector(0, M == 1 and about(reach) or 0, 0)
    end
    local function amount(usual)
      return WILD and math.random() < 0.15 and one_of { 0.001, 1e-2, 1e3, 1e5 } or usual * between(0.5, 2)
    end
    local function shape()
      local points = {}
      for i = 1, math.random(5, 20) do points[i] = point(0.6) end
      local a, b = amount(0.3) * M, amount(0.3) * M
      return one_of { { box = { a, b, 0.3 } }, { sphere = a }, { capsule = { a, b } }, { cylinder = { a, b } },
        { hull = points } }
    end
    function add()
      local others = Objects("body")
      local id = MakeObject {
        posori = { position = point(2) + at(0, 5),
                   orientation = { yaw = between(0, 360), roll = M == 1 and between(0, 360) or 0 } },
        collider = shape(),
        body = { gravity = 10 * M, mass = amount(2), bounce = one_of { 0, 0, 0.5 }, velocity = point(amount(3)),
                 spin = amount(100), lock_rotation = math.random() < 0.1, spin_damping = 2, damping = 0.3 } }
      if math.random() < 0.3 then MakeObject { posori = { parent = id, position = point(0.4) }, collider = shape() } end
      if WILD and math.random() < 0.4 then
        Object(id).joint = {
          kind = one_of { "hinge", "ball", "slider", "spring", "rope", "weld", "wheel" },
          to = one_of { 0, 1, others[#others] }, at = point(2) + at(0, 5),
          speed = one_of { false, amount(50) } or nil, max = one_of { false, 30 } or nil, breaks_at = amount(900) * M }
      end
    end
    function bin()
      math.randomseed(SEED)
      floor()
      for side = -1, 1, 2 do
        Object(block(side * 5, 9, 1, 10)).collider.box.y = 10 * M
        if M == 1 then
          MakeObject { posori = { position = { 0, side * 5, 9 } }, collider = { box = { 9, 1, 10 }, solid = true } }
        end
      end
    end
    local ticks = 0
    function step()
      ticks = ticks + 1
      if ticks % 6 == 0 and ticks <= 120 then add() end
      if WILD and ticks % 50 == 0 then
        Destroy(one_of(Objects("body")))
        Push(one_of(Objects("body")), point(amount(9)), point(9))
      end
    end
    function count(test)
      local found = 0
      for each in Each("body") do found = found + (test(each) and 1 or 0) end
      return found
    end)";

TEST_P(RandomBodies, AnOrdinaryHeapStaysInItsBinAndGoesToSleep) {
    double awake = 0;
    for (int seed = 1; seed <= seed_count(4); ++seed) {
        LuaRig rig = scene("bin()", fmt::format("SEED, WILD = {}, false\n{}", seed, heap_lua));
        EXPECT_EQ(
            value(rig.play(1500), "count(function(b) return math.abs(x(b)) > 4.3 or h(b) < -0.3 or h(b) > 8 end)"), 0)
            << seed;
        EXPECT_EQ(value(rig, "count(function(b) return b.body.velocity:length() > 0.3 * M end)"), 0) << seed;
        awake += value(rig, "count(function(b) return not b.body.asleep end)");
    }
    // Here and there, something round is still rocking.
    EXPECT_LT(awake, seed_count(4));
}

TEST_P(RandomBodies, AWildOneGivesNumbersAndGoesOnTheSameFromASave) {
    for (int seed = 1; seed <= seed_count(4); ++seed) {
        LuaRig rig = scene("bin()", fmt::format("SEED, WILD = {}, true\n{}", seed, heap_lua));
        for (int leg = 0; leg < 5; ++leg) {
            const std::unique_ptr<Game> copy = rig.run().content().restore({}, rig.run().game().save());
            JobPool alone(1);
            for (int tick = 0; tick < 70; ++tick) {
                Tick output{alone};
                copy->step(std::array{Input{}}, output);
            }
            ASSERT_EQ(copy->hash(), rig.play(70).run().game().hash()) << seed;
        }
        EXPECT_EQ(
            value(rig,
                  "count(function(b) local sum = x(b) + h(b) + vx(b) + spin(b) + tilt(b) return sum - sum ~= 0 end)"),
            0)
            << seed;
    }
}

} // namespace
} // namespace tickyard::testing
