// Seeded random play in cluttered rooms, checking on every tick what must always hold.
#include "course/movement/modern.h"
#include "course/movement/mover.h"
#include "support/clutter.h"
#include "support/playtest.h"
#include "tickyard/core/maths.h"

namespace tickyard::testing {
namespace {

using namespace course;

template <class Check>
void wander(const std::string& profile, std::uint64_t seed, Vec3 centre, const Check& check) {
    const auto course = load("profile " + profile + " fall_damage=no climb=no\n" + cluttered_room(seed, centre));
    const Tuning& tuning = course->layout().tuning;
    const std::array meshes{&course->mesh()};
    const Solids solids(meshes);
    Random random{seed};
    Body body = spawn_body(centre, 0, tuning, solids);
    Intent intent;
    int airborne = 0;
    for (int tick = 0; tick < 6000; ++tick) {
        if (tick % 40 == 0) {
            intent = {direction_of(random.between(0, 360)), std::min(random.between(0.13f, 2), 1.0f),
                      random.whole(0, 2) == 0};
        }
        intent.jump_pressed = random.whole(0, 50) == 0;
        intent.jump_held = true;
        const Body before = body;
        move_body(body, intent, tuning, solids);
        const Vec3 place = body.visible_feet() - centre;
        airborne = body.motion.grounded || body.motion.velocity.z > 0 ? 0 : airborne + 1;
        ASSERT_TRUE(std::abs(place.x) < 12 && std::abs(place.y) < 12 && place.z > -0.01f)
            << "out of the room: seed " << seed << ", tick " << tick;
        ASSERT_LT(airborne, 4 * tuning.rate) << "stuck in the air: seed " << seed << ", tick " << tick;
        ASSERT_EQ(check(before, body, *course), "") << "seed " << seed << ", tick " << tick;
    }
}

TEST(Wander, AModernBodyNeverSinksIntoAnythingOrLeaps) {
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        const Vec3 centre = seed % 4 == 0 ? Vec3{9000, -9000, 100} : Vec3{};
        const std::string profile = seed % 3 == 0 ? "modern radius=0.5 step=0.6 run=15 sprint=40" : "modern";
        wander(profile, seed, centre, [](const Body& before, const Body& after, const Course& course) -> std::string {
            const Tuning& tuning = course.layout().tuning;
            const Vec3 feet = after.motion.position;
            for (const Overlap& each : course.mesh().overlaps(
                     {feet + up * tuning.radius, feet + up * (tuning.height - tuning.radius), tuning.radius})) {
                if (each.depth > 0.012f) {
                    return fmt::format("{} m deep", each.depth);
                }
            }
            const float moved = length(level(feet - before.motion.position));
            return moved > tuning.sprint * tuning.dt() + 0.15f ? fmt::format("moved {} m", moved) : "";
        });
    }
}

TEST(Wander, AClassicBodyStaysInTheRoom) {
    for (std::uint64_t seed = 1; seed <= 24; ++seed) {
        wander("classic", seed, {}, [](const Body& before, const Body& after, const Course&) -> std::string {
            const float moved = length(level(after.motion.position - before.motion.position));
            return moved > 2 ? fmt::format("moved {} m", moved) : "";
        });
    }
}

} // namespace
} // namespace tickyard::testing
