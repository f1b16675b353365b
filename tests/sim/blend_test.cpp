#include "sim/blend.h"

#include "tickyard/core/maths.h"

#include <gtest/gtest.h>

namespace tickyard {
namespace {

Scene scene_at(float x, float heading) {
    return {.camera = {{x, 0, 0}, heading},
            .draws = {{.id = 0, .transform = {{x, 0, 0}}},
                      {.id = 7, .transform = {{x, 0, 0}, rotation_about(up, heading)}}}};
}

TEST(Blend, PairsDrawsByIdAndTurnsTheShortWay) {
    Scene after = scene_at(4, -170);
    std::swap(after.draws[0], after.draws[1]);
    const Scene scene = blend(scene_at(0, 170), after, 0.5f);
    EXPECT_EQ(scene.camera.position.x, 2);
    EXPECT_EQ(scene.camera.heading, 180);
    EXPECT_EQ(scene.draws[0].transform.position.x, 2);
    EXPECT_NEAR((scene.draws[0].transform.rotation * Vec3{0, 1, 0}).y, -1, 1e-5);
    EXPECT_EQ(scene.draws[1].transform.position.x, 4);
}

TEST(Blend, StopsAtACut) {
    Scene after = scene_at(100, 0);
    after.camera.cut = 1;
    EXPECT_EQ(blend(scene_at(0, 0), after, 0.5f).camera.position.x, 100);
}

} // namespace
} // namespace tickyard
