#include "support/playtest.h"

namespace tickyard::testing {
namespace {

std::string push(int x, int y) {
    return fmt::format("0 stick left {} {}\n", x, y);
}

std::string ramp(double angle) {
    return fmt::format("ramp at=0,21,0 width=200 height={} length=40\n", 40 * std::tan(angle * M_PI / 180));
}

/// The most that a probe moved between two frames, from `first` on.
double largest_change(const Playtest& run, const std::string& path, std::size_t first = 1) {
    const std::vector<double> values = run.numbers(path);
    double largest = 0;
    for (std::size_t i = first; i < values.size(); ++i) {
        largest = std::max(largest, std::abs(values[i] - values[i - 1]));
    }
    return largest;
}

TEST(Modern, SpeedFollowsTheStick) {
    for (const auto& [percent, speed] : {std::pair{12, 0.0}, {13, 0.78}, {50, 3.0}, {100, 6.0}}) {
        EXPECT_NEAR(Playtest(modern, push(0, percent), 30)["speed"], speed, 1e-4);
    }
    EXPECT_NEAR(Playtest(modern, push(100, 100), 30)["speed"], 6, 1e-4);
    EXPECT_NEAR(Playtest(modern, forward, 3)["speed"], 2, 1e-4);
}

TEST(Modern, ASprintLastsAsLongAsStamina) {
    const std::string sprint = forward + "0 press l2";
    EXPECT_NEAR(Playtest(modern, sprint, 400)["speed"], 9, 1e-4);
    EXPECT_NEAR(Playtest(modern, sprint, 500)["speed"], 6, 1e-4);
    EXPECT_NEAR(Playtest("profile modern stamina=no\n" + ground, sprint, 500)["speed"], 9, 1e-4);
}

TEST(Modern, StepsUpToItsLimitAtAnySpeedAndAngle) {
    for (const double step : {0.1, 0.3, 0.6}) {
        for (const double height : {0.03, step / 2, step, step + 0.01, step + 0.1}) {
            for (const auto& [x, y] : {std::pair{0, 13}, {0, 100}, {70, 70}, {99, 9}, {14, 4}}) {
                const std::string layout =
                    fmt::format("profile modern step={}\n{}box at=0,50.4,0 size=300,100,{}", step, ground, height);
                const Playtest run(layout, push(x, y), 100);
                EXPECT_NEAR(run["z"], height <= step ? height : 0, 1e-4)
                    << step << " " << height << " " << x << "," << y;
                EXPECT_EQ(run.lowest("grounded"), 1);
            }
        }
    }
}

TEST(Modern, StepsBesideAWallUnderALintelAndUpABevel) {
    const std::string step = modern + "box at=0,22,0 size=9,40,0.28\n";
    EXPECT_NEAR(Playtest(step + "box at=0.8,20,0 size=1,60,3", push(60, 60), 120)["z"], 0.28, 1e-4);
    EXPECT_NEAR(Playtest(step + "box at=0,22,2.1 size=9,40,1", forward, 120)["z"], 0.28, 1e-4);
    EXPECT_LT(Playtest(step + "box at=0,22,2.0 size=9,40,1", forward, 120)["y"], 2);
    for (const int percent : {14, 100}) {
        EXPECT_NEAR(Playtest(step + "ramp at=0,1.9,0 width=9 height=0.28 length=0.2", push(0, percent), 240)["z"], 0.28,
                    1e-4);
    }
}

TEST(Modern, TakesStairsBothWaysWithoutSlowingOrLeavingThem) {
    const std::string stairs = modern +
                               "stairs at=0,3.5,0 width=2 steps=10 rise=0.25 run=0.3\nbox at=0,7,0 size=2,4,2.5\n"
                               "stairs at=0,10.5,0 width=2 steps=10 rise=0.25 run=0.3 yaw=180";
    const Playtest run(stairs, forward + "0 press l2", 120);
    EXPECT_EQ(run.highest("z"), 2.5);
    EXPECT_EQ(run.lowest("grounded"), 1);
    EXPECT_NEAR(run["y"], Playtest(modern, forward + "0 press l2", 120)["y"], 1e-3);
}

TEST(Modern, WalksSlopesUpToTheLimitAndKeepsItsHeading) {
    for (const double angle : {5.0, 30.0, 44.0, 45.0}) {
        const Playtest run(modern + ramp(angle), push(60, 40) + "150 stick left 100 0\n200 stick left 0 0", 400);
        const Playtest flat(modern, push(60, 40) + "150 stick left 100 0\n200 stick left 0 0", 400);
        EXPECT_NEAR(run["x"], flat["x"], 0.002) << angle;
        EXPECT_NEAR(run["y"], flat["y"], 0.002) << angle;
        EXPECT_EQ(run.lowest("grounded"), 1) << angle;
        EXPECT_EQ(largest_change(run, "y", 220) + largest_change(run, "z", 220), 0) << angle;
    }
    for (const double angle : {46.0, 60.0, 80.0}) {
        EXPECT_EQ(Playtest(modern + ramp(angle), forward, 120).highest("z"), 0) << angle;
        std::string hops = forward;
        for (int frame = 10; frame < 400; frame += 30) {
            hops += fmt::format("{} press triangle\n+25 release triangle\n", frame);
        }
        EXPECT_LT(Playtest(modern + ramp(angle), hops, 400).highest("z"), 1.25) << angle;
        EXPECT_EQ(Playtest(modern + ramp(angle), "", 300, {.at = Vec3{0, 2, 7}})["z"], 0) << angle;
    }
}

TEST(Modern, CrossesAHilltopSmoothly) {
    const std::string hill = modern + "ramp at=0,4,0 width=4 height=2 length=4\nbox at=0,7,0 size=4,2,2\nramp "
                                      "at=0,10,0 width=4 height=2 length=4 yaw=180";
    for (const int percent : {20, 100}) {
        const Playtest run(hill, push(0, percent), 14'000 / percent);
        EXPECT_EQ(run.lowest("grounded"), 1);
        EXPECT_NEAR(run.highest("z"), 2, 0.005);
        EXPECT_LT(largest_change(run, "z"), percent * 0.001 * 0.5 + 0.01);
        EXPECT_GT(run["y"], 13);
    }
}

TEST(Modern, DoesNotSnagOnSeams) {
    const std::string tiles = "profile modern\nbox at=0,0,-1 size=1,1,1 repeat=40 step=0,1,0\nbox at=1,0,-1 "
                              "size=1,1,1.2 repeat=40 step=0,1,0\n"
                              "box at=1,0,0.2 size=1,1,3 repeat=40 step=0,1,0";
    const Playtest run(tiles, push(60, 80), 300);
    EXPECT_NEAR(run["y"] - run.numbers("y")[59], 4 * 4.8, 0.01);
    EXPECT_EQ(run.highest("z"), 0);
    EXPECT_LT(largest_change(run, "x", 30), 1e-5);
}

TEST(Modern, SlidesDownAStackOfBoxesWithoutCatchingOnIt) {
    const Playtest run(modern + "box at=0,1,0 size=9,1,0.5 repeat=20 step=0,0,0.5", forward, 50,
                       {.at = Vec3{0, 0.1f, 6}});
    EXPECT_EQ(run["z"], 0);
    EXPECT_EQ(run["grounded"], 1);
}

TEST(Modern, RestsInANarrowCorner) {
    for (const int half_angle : {3, 10, 25, 45, 70}) {
        const std::string corner =
            modern +
            fmt::format("box at=0,8,0 size=0.02,40,3 yaw={0}\nbox at=0,8,0 size=0.02,40,3 yaw=-{0}", half_angle);
        for (const auto& [x, y] : {std::pair{0, 100}, {3, 100}, {-1, 30}}) {
            const Playtest run(corner, push(x, y), 500);
            EXPECT_NEAR((8 - run["y"]) * std::sin(half_angle * M_PI / 180), 0.31, 0.006) << half_angle;
            EXPECT_LT(largest_change(run, "x", 400) + largest_change(run, "y", 400), 1e-5) << half_angle;
        }
    }
}

TEST(Modern, FitsAGapOnlyAsWideAsHeIs) {
    const auto passes = [](double gap) {
        return Playtest(modern + fmt::format("box at={},4,0 size=2,2,3 repeat=2 step={},0,0", -1 - gap / 2, 2 + gap),
                        forward, 120)["y"] > 6;
    };
    EXPECT_TRUE(passes(0.6));
    EXPECT_FALSE(passes(0.58));
    EXPECT_GT(Playtest(modern + "box at=0,4,1.8 size=9,2,1", forward, 120)["y"], 6);
    EXPECT_LT(Playtest(modern + "box at=0,4,1.78 size=9,2,1", forward, 120)["y"], 3);
}

TEST(Modern, NeverPassesThroughThinThings) {
    EXPECT_NEAR(Playtest("profile modern run=200 accel=9000\n" + ground + "box at=0,90,0 size=9,0.01,9", forward, 60)
                    .highest("y"),
                89.695, 0.005);
    EXPECT_EQ(Playtest("profile modern max_fall=900 gravity=400 fall_damage=no\nbox at=0,0,-0.01 size=9,9,0.01", "",
                       200, {.at = Vec3{0, 0, 900}})["z"],
              0);
}

TEST(Modern, AJumpHasItsHeightAtAnyRateAndIsCutByLettingGo) {
    for (const int rate : {30, 60, 144}) {
        EXPECT_NEAR(Playtest(fmt::format("profile modern rate={} jump=2\n{}", rate, ground), "0 press triangle", rate)
                        .highest("z"),
                    2, 0.005);
    }
    EXPECT_NEAR(Playtest(modern, "0 tap triangle", 60).highest("z"), 0.3, 0.005);
    EXPECT_NEAR(Playtest("profile modern jump_cut=0\n" + ground, "0 tap triangle", 60).highest("z"), 1.2, 0.005);
    EXPECT_NEAR(Playtest(modern + "box at=0,0,2.3 size=6,6,0.2", "0 press triangle", 60).highest("z"), 0.5, 0.005);
    EXPECT_EQ(Playtest("profile modern air_control=0\n" + ground, "0 press triangle\n1 stick left 0 100", 30)["y"], 0);
}

TEST(Modern, AJumpGetsOntoALedgeAsHighAsItsApexAndNoHigher) {
    for (const double height : {1.0, 1.19, 1.22, 1.4}) {
        const Playtest run(modern + fmt::format("box at=0,20.5,0 size=9,40,{}", height), forward + "20 press triangle",
                           120);
        EXPECT_NEAR(run["z"], height < 1.2 ? height : 0, 1e-4) << height;
    }
}

TEST(Modern, ForgivesAPressSixTicksLateOrEarly) {
    const std::string ledge = modern + "box at=0,0,0 size=4,4,1.5";
    const std::vector<std::string> walked = Playtest(ledge, forward, 90).words("traversal");
    const auto left = std::ranges::find(walked, "fall") - walked.begin();
    const auto landed = std::find(walked.begin() + left, walked.end(), "ground") - walked.begin();
    const auto jumps = [&](std::ptrdiff_t frame) {
        return Playtest(ledge, forward + fmt::format("{} press triangle", frame), 90).frames_of("jump") > 0;
    };
    EXPECT_TRUE(jumps(left + 5));
    EXPECT_FALSE(jumps(left + 6));
    EXPECT_FALSE(jumps(landed - 7));
    EXPECT_TRUE(jumps(landed - 6));
}

TEST(Modern, CanJumpOutOfAWedge) {
    const std::string trough =
        "profile modern\nramp at=0,1,0 width=9 height=4 length=2\nramp at=0,-1,0 width=9 height=4 length=2 yaw=180";
    const Playtest run(trough, "120 press triangle", 141, {.at = Vec3{0, 0.3f, 4}});
    EXPECT_EQ(run.numbers("grounded")[100], 1);
    EXPECT_NEAR(run["z"] - run.numbers("z")[119], 1.2, 0.02);
}

TEST(Modern, IsPushedOutOfAWallThatHeStartsIn) {
    EXPECT_NEAR(Playtest(modern + "box at=0,1.1,0 size=9,2,3", "", 30)["y"], -0.2, 0.005);
}

TEST(Modern, FallDamageFollowsTheHeight) {
    for (const float height : {5.5f, 6.0f, 8.0f, 10.4f}) {
        const double wanted = 900 * std::min((20.5 - std::sqrt(2 * 20 * height)) / 5.6, 1.0);
        EXPECT_NEAR(Playtest(modern, "", 90, {.at = Vec3{0, 0, height}})["health"], wanted, 0.5) << height;
    }
}

TEST(ModernCamera, TurnsOnlyWhenTold) {
    EXPECT_NEAR(Playtest(modern, push(100, 0), 120)["camera.heading"], 0, 1e-3);
    const Playtest turned(modern, "0 look 90 0\n1 stick left 0 100", 60);
    EXPECT_NEAR(turned["camera.heading"], -90, 1e-3);
    EXPECT_GT(turned["x"], 5);
    EXPECT_NEAR(Playtest("profile modern camera_distance=0\n" + ground, "", 1)["camera.z"], 1.66, 1e-4);
}

} // namespace
} // namespace tickyard::testing
