#include "support/playtest.h"
#include "tickyard/core/random.h"

namespace tickyard::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

/// How far a ray goes, up to 100 m.
float reach(const course::Course& course, Vec3 origin, Vec3 direction) {
    float nearest = 100;
    for (const Triangle& triangle : course.mesh().triangles()) {
        nearest = std::min(nearest, intersect({origin, direction}, triangle).value_or(nearest));
    }
    return nearest;
}

constexpr Vec3 north{0, 1, 0};

TEST(Cuts, ADoorOpensOnlyTheShapesAboveItsLine) {
    const std::string wall = "box at=0,5,0 size=10,1,4\n";
    const std::string door = "cut at=0,5,0 size=2,3,2.2\n";
    const auto open = load(wall + door);
    EXPECT_EQ(reach(*open, {0.1f, 0, 1}, north), 100);
    EXPECT_NEAR(reach(*open, {0.1f, 5.1f, 1}, up), 1.2, 1e-4);
    EXPECT_NEAR(reach(*open, {0, 5.1f, 1}, {1, 0, 0}), 1, 1e-4);
    EXPECT_NEAR(reach(*open, {1.1f, 0, 1}, north), 4.5, 1e-4);
    EXPECT_NEAR(reach(*load(door + wall), {0.1f, 0, 1}, north), 4.5, 1e-4);
}

TEST(Cuts, WhatIsLeftIsClosedAtAnyAngle) {
    Random random(7);
    const auto any = [&](float most) { return random.between(-most, most); };
    for (int round = 0; round < 20; ++round) {
        std::string layout = round % 2 == 0 ? "box at=0,0,-2 size=4,4,4\n" : "sphere at=0,0,-2 radius=2\n";
        for (int cut = 0; cut < 3; ++cut) {
            layout +=
                fmt::format("cut at={},{},{} size=1,2,3 yaw={} pitch={}\n", any(2), any(2), any(2), any(90), any(90));
        }
        // The areas of a closed surface, as vectors, add up to nothing.
        const auto course = load(layout);
        Vec3 sum;
        for (const Triangle& triangle : course->mesh().triangles()) {
            sum += cross(triangle.b - triangle.a, triangle.c - triangle.a);
        }
        EXPECT_LT(length(sum), 0.01f) << layout;
    }
}

TEST(Parts, ACopyIsTurnedAndItsCutsStayInsideIt) {
    const auto course = load("box at=-5,0,0 size=0.2,10,1\n"
                             "define gate\nbox at=0,3,0 size=6,1,4\ncut at=0,3,0 size=2,9,2\nend\n"
                             "place gate at=0,0,0 yaw=90");
    EXPECT_NEAR(reach(*course, {0, 0.1f, 3}, {-1, 0, 0}), 2.5, 1e-4);
    EXPECT_NEAR(reach(*course, {0, 0.1f, 0.5f}, {-1, 0, 0}), 4.9, 1e-4);
}

TEST(Parts, MistakesAreNamedWithTheirLines) {
    EXPECT_THAT(complaints("define gate\nbox at=0,0,0 size=1,1,1"), AllOf(HasSubstr(":1"), HasSubstr("has no 'end'")));
    EXPECT_THAT(complaints("define gate\nend\nplace gaet at=0,0,0"), AllOf(HasSubstr(":3"), HasSubstr("'gate'")));
    EXPECT_THAT(complaints("define a\nplace a at=0,0,0\nend"), HasSubstr("there is no part 'a'"));
    EXPECT_THAT(complaints("define a\nspawn s at=0,0,0\nend"), HasSubstr("a part cannot hold a 'spawn' line"));
    EXPECT_THAT(complaints("include test.layout"), HasSubstr("cannot include itself"));
}

TEST(Rooms, TwoShareOneWallWhichOneCutOpens) {
    const std::string rooms = "room at=0,0,0 size=6,6,3\nroom at=0,6.3,0 size=6,6,3\n";
    EXPECT_NEAR(reach(*load(rooms), {0.1f, 0, 1}, north), 3, 1e-4);
    EXPECT_NEAR(reach(*load(rooms), {0.1f, 0, 1}, up), 2, 1e-4);
    EXPECT_NEAR(reach(*load(rooms + "cut at=0,3.15,0 size=1,0.4,2"), {0.1f, 0, 1}, north), 9.3, 1e-4);
    EXPECT_EQ(reach(*load("room at=0,0,0 size=6,6,3 ceiling=no"), {0.1f, 0, 1}, up), 100);
}

TEST(Shapes, TiltAndRepeatRoundAPoint) {
    EXPECT_NEAR(reach(*load("box at=0,0,0 size=9,9,0.01 pitch=45"), {0.1f, 2, 5}, down), 3, 0.02);
    EXPECT_NEAR(reach(*load("box at=0,0,0 size=9,9,0.01 roll=45"), {2, 0.1f, 5}, down), 7, 0.02);
    const auto spiral = load("box at=2,0,0 size=2,0.5,0.2 repeat=8 step=0,0,0.2 turn=30 about=0,0,0");
    EXPECT_NEAR(reach(*spiral, {0.1f, 2.8f, 5}, down), 5 - 0.8, 1e-4);
}

TEST(FollowCamera, DoesNotJumpAtADoorway) {
    const Playtest walk(modern + "box at=0,6,0 size=20,0.3,6\ncut at=0,6,0 size=1.4,1,2.2", forward, 180);
    const std::vector<double> places = walk.numbers("camera.y");
    for (std::size_t tick = 1; tick < places.size(); ++tick) {
        EXPECT_LT(std::abs(places[tick] - places[tick - 1]), 0.6) << tick;
    }
    EXPECT_GT(places.back(), 7);
}

} // namespace
} // namespace tickyard::testing
