#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Pointwise;

const std::string walk = "0 stick left 0 60\n";

std::vector<double> part(const std::vector<double>& all, int first, int count) {
    return {all.begin() + first, all.begin() + first + count};
}

TEST(Classic, TheStickChoosesAGait) {
    for (const auto& [percent, speed] : {std::pair{12, 0.0}, {13, 1.629}, {95, 1.629}, {96, 7.801}}) {
        EXPECT_EQ(Playtest(ground, fmt::format("0 stick left 0 {}", percent), 30)["speed"], speed) << percent;
    }
}

TEST(Classic, StartsFromAStandByTheTable) {
    const std::vector<double> run{0,     2.773, 2.486, 2.558, 2.629, 2.844, 3.346, 3.895,
                                  4.540, 5.112, 5.399, 5.614, 5.686, 6.486, 7.286, 7.801};
    EXPECT_THAT(Playtest(ground, forward, 16).numbers("speed"), Pointwise(DoubleNear(1e-4), run));
    EXPECT_THAT(part(Playtest(ground, walk, 15).numbers("speed"), 11, 4),
                Pointwise(DoubleNear(1e-4), {0.762, 0.762, 1.562, 1.629}));
}

TEST(Classic, OnlyASprintSkids) {
    const Playtest sprint(ground, forward + "0 press l2\n60 stick left 0 0", 100);
    EXPECT_NEAR(sprint["y"] - sprint.numbers("y")[59], 1.63, 1e-3);
    EXPECT_GT(sprint.numbers("speed")[83], 0);
    EXPECT_EQ(sprint.numbers("speed")[84], 0);
    EXPECT_EQ(Playtest(ground, forward + "60 stick left 0 0", 61)["speed"], 0);
}

TEST(Classic, TurnsAtTheGaitsRate) {
    EXPECT_NEAR(Playtest(ground, walk + "40 stick left -60 0", 41)["heading"], 20, 1e-3);
    EXPECT_NEAR(Playtest(ground, forward + "40 stick left -100 0", 41)["heading"], 18, 1e-3);
    EXPECT_NEAR(Playtest(ground, forward + "0 press l2\n40 stick left -100 0", 41)["heading"], 16, 1e-3);
    EXPECT_NEAR(Playtest(ground, forward + "39 tap triangle\n40 stick left -100 0", 41)["heading"], 4, 1e-3);
}

TEST(Classic, StaminaRefillsOnlyOnceL2IsLetGo) {
    const Playtest run(ground, forward + "0 press l2\n300 release l2", 330);
    EXPECT_NEAR(run.numbers("stamina")[60] - run.numbers("stamina")[90], 20, 0.01);
    EXPECT_EQ(run.numbers("stamina")[299], 0);
    EXPECT_EQ(run.numbers("speed")[299], 7.801);
    EXPECT_NEAR(run["stamina"], 40, 0.01);
}

TEST(Classic, AJumpHasItsHeightLengthAndLanding) {
    for (const auto& [sprint, carry] : {std::pair{"", 6.24}, {"0 press l2\n", 8.20}}) {
        const Playtest run(ground, forward + sprint + "40 tap triangle", 90);
        EXPECT_EQ(run.numbers("z")[40], 0);
        EXPECT_EQ(run.numbers("vz")[41], 5.5);
        EXPECT_NEAR(run.highest("z"), 1.058, 1e-3);
        EXPECT_EQ(run.frames_of("jump"), 24);
        EXPECT_NEAR(run.numbers("y")[64] - run.numbers("y")[40], carry, 0.01);
        EXPECT_EQ(std::ranges::count(run.numbers("speed"), 4.23), 11);
    }
    EXPECT_EQ(Playtest(ground, walk + "40 tap triangle", 60).frames_of("jump"), 0);
}

TEST(Classic, LedgesAreWallsFromAQuarterMetre) {
    const auto run = [](double height) {
        return Playtest(ground + fmt::format("box at=0,5,0 size=3,4,{}", height), walk, 90);
    };
    for (const double height : {0.1, 0.2, 0.25}) {
        EXPECT_NEAR(run(height)["z"], height, 1e-5);
    }
    for (const double height : {0.26, 0.3, 0.4, 0.5, 0.6, 3.0}) {
        const double below = std::max(0.5204 - height, 0.0);
        EXPECT_NEAR(3 - run(height)["y"], std::sqrt(0.4704 * 0.4704 - below * below) + 0.01, 1e-3) << height;
    }
}

TEST(Classic, SlopesSlowHimAndThenStopHim) {
    for (const int angle : {15, 20, 30, 45, 49, 50, 60}) {
        const Playtest run(
            ground + fmt::format("ramp at=0,11,0 width=9 height={} length=20", 20 * std::tan(angle * M_PI / 180)), walk,
            120);
        const double flatness = std::cos(angle * M_PI / 180);
        const double scale = flatness <= 0.65 ? 0 : (flatness < 0.95 ? 0.6 + 0.3 * (flatness - 0.5) : 1);
        EXPECT_NEAR(run["y"] - run.numbers("y")[89], 1.629 * scale, 0.002) << angle;
    }
}

TEST(Classic, ADropOfOverHalfAMetreIsAFall) {
    const auto falls = [](double height) {
        return Playtest(ground + fmt::format("box at=0,0,0 size=2,2,{}", height), walk, 60).frames_of("fall") > 0;
    };
    EXPECT_FALSE(falls(0.49));
    EXPECT_TRUE(falls(0.51));
}

TEST(Classic, FallsHurtByTheirSpeedAndTheDeadRespawn) {
    for (const float height : {5.0f, 8.0f, 10.0f, 12.0f, 16.0f}) {
        const Playtest run(ground, "", 60, {.at = Vec3{0, 0, height}});
        EXPECT_NEAR(run["health"], 900 * std::clamp((20.5 + run.lowest("vz")) / 5.6, 0.0, 1.0), 0.1) << height;
        EXPECT_EQ(run["z"], 0);
    }
    const Playtest killed(ground, "", 150, {.at = Vec3{0, 0, 16}});
    EXPECT_EQ(std::ranges::count(killed.numbers("health"), 0), 90);
    EXPECT_EQ(killed["respawns"], 1);
    EXPECT_NEAR(Playtest("box at=50,0,-5 size=1,1,1", "", 100).lowest("z"), -24.5, 0.5);
}

TEST(Classic, NeverTunnels) {
    EXPECT_EQ(Playtest("profile classic fall_damage=no\nbox at=0,0,-0.01 size=9,9,0.01", "", 300,
                       {.at = Vec3{0, 0, 200}})["z"],
              0);
    const std::string fast = "profile classic run=200 sprint=200 accel=9000\n" + ground + "box at=0,90,0 size=9,0.01,9";
    for (const char* jump : {"", "16 tap triangle"}) {
        EXPECT_NEAR(Playtest(fast, forward + jump, 60).highest("y"), 89.515, 0.01);
    }
}

TEST(Classic, AJumpGetsOntoAMetreAndNoHigher) {
    const auto best = [](double height) {
        double z = 0;
        for (int press = 28; press < 50; ++press) {
            z = std::max(z, Playtest(ground + fmt::format("box at=0,31,0 size=4,40,{}", height),
                                     forward + fmt::format("{} tap triangle", press), 90)["z"]);
        }
        return z;
    };
    EXPECT_EQ(best(1), 1);
    EXPECT_EQ(best(1.5), 0);
}

TEST(ClassicCamera, StartsBehindTrailsAndComesInForASprint) {
    const auto distance = [](const Playtest& run) {
        return std::hypot(run["camera.x"] - run["x"], run["camera.y"] - run["y"], run["camera.z"] - run["z"] - 1.4);
    };
    const Playtest still(ground, "", 30);
    EXPECT_NEAR(distance(still), 4.8, 1e-3);
    EXPECT_NEAR(still["camera.pitch"], -13, 1e-3);
    const double lag = 0.78 / 0.22 / 30;
    EXPECT_NEAR(distance(Playtest(ground, forward, 120)), 5.3 + 7.801 * lag, 0.05);
    EXPECT_NEAR(distance(Playtest(ground, forward + "0 press l2", 120)), 3 + 10.245 * lag, 0.05);
    EXPECT_NEAR(distance(Playtest(ground + "box at=0,-2.5,0 size=9,1,9", "", 1)), 2 / std::cos(13 * M_PI / 180) - 0.2,
                1e-3);
    EXPECT_NEAR(distance(Playtest(ground + "box at=0,-2.5,0 size=9,1,9 material=30", "", 1)), 4.8, 1e-3);
}

TEST(ClassicCamera, SwingsBehindHimUnlessHeComesTowardsItOrItWasTurned) {
    EXPECT_GT(Playtest(ground, "0 stick left -60 0", 20)["camera.heading"], 40);
    EXPECT_LT(Playtest(ground, "0 stick left -60 0\n0 look 0.01 0", 20)["camera.heading"], 10);
    EXPECT_NEAR(Playtest(ground, "0 stick left 0 -60", 90)["camera.heading"], 0, 10);
}

} // namespace
} // namespace tickyard::testing
