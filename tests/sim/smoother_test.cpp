#include "sim/smoother.h"

#include <gtest/gtest.h>

namespace tickyard {
namespace {

Scene someone_at(float x) {
    Scene scene;
    scene.draws.push_back({.id = 7, .transform = {{x, 0, 0}}});
    scene.sprites.push_back({.at = {{}, {x, 0}}, .size = {2, 2}, .id = 7});
    return scene;
}

float shown_at(const Smoother& smoother, float x) {
    Scene scene = someone_at(x);
    smoother.apply(scene);
    EXPECT_NEAR(scene.sprites[0].at.offset.x, scene.draws[0].transform.position.x, 1e-5f);
    return scene.draws[0].transform.position.x;
}

TEST(Smoother, ACorrectionDoesNotJumpAndIsSoonOver) {
    Smoother smoother;
    smoother.correct(someone_at(1), someone_at(2));
    EXPECT_FLOAT_EQ(shown_at(smoother, 2), 1);
    smoother.fade(0.05);
    const float on_its_way = shown_at(smoother, 2);
    EXPECT_NEAR(on_its_way, 1.5f, 0.2f);
    smoother.correct(someone_at(2), someone_at(3));
    EXPECT_FLOAT_EQ(shown_at(smoother, 3), on_its_way);
    smoother.fade(1);
    EXPECT_EQ(shown_at(smoother, 3), 3);
}

TEST(Smoother, WhatWasPutSomewhereElseIsNotShownOnItsWay) {
    Smoother smoother;
    smoother.correct(someone_at(1), someone_at(40));
    EXPECT_EQ(shown_at(smoother, 40), 40);
}

} // namespace
} // namespace tickyard
