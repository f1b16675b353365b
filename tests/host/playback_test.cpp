#include "host/playback.h"

#include "support/counter_game.h"

#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

class Clock : public ::testing::Test {
protected:
    void pass(double seconds, bool rewind = false) {
        for (int frame = 0; frame < static_cast<int>(seconds * 64); ++frame) {
            playback.advance(1.0 / 64, rewind);
        }
    }

    JobPool jobs{1};
    Diagnostics diagnostics;
    tickyard::Run run{counter(), tickyard::Setup{}, jobs, diagnostics};
    Timeline timeline{run};
    double now = 0;
    double tick_cost = 0;
    Playback playback{timeline, [] { return std::vector<Input>(1); }, [this] { now += tick_cost; }};
};

TEST_F(Clock, AFrameSpendsOnlySoLongOnTicksAndForgetsTheRest) {
    playback.time_ticks_with([this] { return now; });
    tick_cost = 0.001;
    playback.advance(1, false);
    EXPECT_EQ(timeline.cursor(), 10);
    tick_cost = 0.02;
    playback.advance(1, false);
    EXPECT_EQ(timeline.cursor(), 13);
    tick_cost = 0.3;
    playback.advance(1, false);
    EXPECT_EQ(timeline.cursor(), 14);
    tick_cost = 0;
    playback.advance(0, false);
    EXPECT_EQ(timeline.cursor(), 15);
}

TEST_F(Clock, OnlyLastingSlownessIsAnOverload) {
    playback.time_ticks_with([this] { return now; });
    tick_cost = 0.3;
    pass(0.5);
    EXPECT_FALSE(playback.is_overloaded());
    pass(5);
    EXPECT_TRUE(playback.is_overloaded());
    EXPECT_NEAR(playback.tick_seconds(), 0.3, 0.001);
    tick_cost = 0.01;
    pass(0.5);
    EXPECT_FALSE(playback.is_overloaded());
}

TEST_F(Clock, ASlowGameRewindsByItsKeptMomentsAtTheUsualPace) {
    playback.time_ticks_with([this] { return now; });
    tick_cost = 0.3;
    pass(7);
    ASSERT_EQ(timeline.cursor(), 70);
    pass(0.25, true);
    EXPECT_EQ(timeline.cursor(), 60);
    pass(0.5, true);
    EXPECT_EQ(timeline.cursor(), 60);
    playback.advance(0.1, false);
    EXPECT_EQ(timeline.cursor(), 61);
}

TEST_F(Clock, RunsAtEverySpeedFromATwentiethToFourTimes) {
    for (int i = 0; i < 9; ++i) {
        playback.shift_speed(false);
    }
    pass(20);
    EXPECT_EQ(timeline.cursor(), 10);
    for (int i = 0; i < 9; ++i) {
        playback.shift_speed(true);
    }
    pass(2);
    EXPECT_EQ(timeline.cursor(), 90);
}

TEST_F(Clock, RewindsWhileHeldAndPlaysOnFromThere) {
    pass(5);
    pass(1, true);
    EXPECT_EQ(std::pair(timeline.cursor(), timeline.last()), std::pair(40, 50));
    pass(0.5);
    EXPECT_EQ(std::pair(timeline.cursor(), timeline.last()), std::pair(45, 45));
    pass(60, true);
    EXPECT_EQ(timeline.cursor(), 0);
}

TEST_F(Clock, StepsKeepTheFutureAndACommandWhilePausedTakesOneTick) {
    pass(1);
    playback.step(false);
    playback.step(false);
    playback.step(true);
    pass(1);
    EXPECT_EQ(std::pair(timeline.cursor(), timeline.last()), std::pair(9, 10));
    playback.step(true);
    playback.step(true);
    playback.send("anything");
    EXPECT_EQ(timeline.cursor(), 12);
    EXPECT_EQ(run.game().probe("score"), Value(1));
    EXPECT_TRUE(playback.paused());
}

} // namespace
} // namespace tickyard::testing
