#include "objects/camera_rig.h"

#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

TEST(CameraRig, FollowsOnlyBeyondItsDeadZoneAndNoFasterThanItsLimit) {
    const objects::Follow rule{.dead_zone = 10, .longest_step = 4};
    for (const auto& [target, camera] : {std::pair(9.0f, 0.0f), {10, 0}, {11, 1}, {14, 4}, {50, 4}, {-12, -2}}) {
        EXPECT_EQ(objects::follow({}, {target, 0, 0}, rule).x, camera) << target;
    }
    EXPECT_EQ(objects::follow({}, {8, 4, 0}, {.share = 0.25f}), (Vec3{2, 1, 0}));
}

TEST(CameraRig, StaysInsideALevelAndCentresOneThatIsTooSmall) {
    EXPECT_EQ(objects::confine(0.0f, 50.0f, 300.0f), 50);
    EXPECT_EQ(objects::confine(120.0f, 50.0f, 300.0f), 120);
    EXPECT_EQ(objects::confine(900.0f, 50.0f, 300.0f), 250);
    EXPECT_EQ(objects::confine(900.0f, 50.0f, 80.0f), 40);
}

} // namespace
} // namespace tickyard::testing
