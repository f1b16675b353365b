#include "net/duel.h"
#include "support/counter_game.h"
#include "support/random_input.h"

namespace tickyard::testing {
namespace {

TEST(Online, CommandsArriveOnceAndInOrderEvenWhenTheyOverflowATick) {
    Duel duel({0.08, 0.07, 0.4, 0.3});
    std::string sent;
    duel.guest.player = [&](int /*seat*/, int frame) {
        Input input;
        for (int count = frame == 20 ? 400 : frame % 3; frame < 100 && count > 0; --count) {
            sent += "2" + input.commands.emplace_back(fmt::format("c{}.{}", frame, count)) + " ";
        }
        return input;
    };
    ASSERT_TRUE(duel.network.run_to(120));
    EXPECT_EQ(said_in(duel.host), sent);
    EXPECT_EQ(said_in(duel.guest), sent);
}

TEST(Online, ItGuessesEightTicksAndThenWaits) {
    Duel duel;
    duel.reach(30);
    duel.network.wires().cut(1, true);
    duel.network.run(2);
    EXPECT_EQ(duel.host.frame() - duel.host.peer->rollback()->inputs().end(1), 8);
    EXPECT_EQ(duel.host.peer->late_seats(), std::vector{1});
    EXPECT_GT(duel.host.peer->waited(), 1.5);
}

TEST(Online, ADelayThatCoversTheLagLeavesNothingToCorrectAndCanBeChangedInPlay) {
    Duel duel({.lag = 0.03});
    for (Machine& machine : duel.network.machines()) {
        machine.peer->local_input().set_delay(6);
    }
    duel.reach(200);
    const auto settled = duel.host.peer->stats().rollbacks;
    duel.reach(400);
    EXPECT_EQ(duel.host.peer->stats().rollbacks, settled);
    duel.guest.peer->local_input().set_delay(0);
    ASSERT_TRUE(duel.network.run_to(600));
    EXPECT_GT(duel.host.peer->stats().rollbacks, settled + 10);
    EXPECT_EQ(duel.guest.hashes, play_offline(duel.game, duel.host.inputs));
}

TEST(Online, AGuestKeepsTheHostsTimeWhateverItsOwnClock) {
    for (const double speed : {0.97, 1.0, 1.03}) {
        Duel duel({0.04, 0.01}, counter());
        duel.guest.speed = speed;
        duel.reach(50);
        const net::Seconds start = duel.network.now();
        duel.reach(550);
        EXPECT_NEAR(duel.network.now() - start, 50, 0.1) << "the host never had to wait";
        EXPECT_NEAR(duel.guest.frame(), duel.host.frame(), 2) << speed;
        EXPECT_NEAR(duel.guest.peer->stats().ping, 0.09, 0.025);
    }
}

TEST(Online, TheWildestInputStaysUnder64KilobitsAPlayer) {
    Duel duel({0.06, 0.01, 0.05});
    Random random{1};
    duel.host.player = duel.guest.player = [&](int /*seat*/, int /*frame*/) {
        const auto any = [&] { return static_cast<std::int8_t>(random.whole(-100, 100)); };
        return Input{true,
                     {static_cast<std::uint16_t>(random.next())},
                     {any(), any()},
                     {any(), any()},
                     {any(), any()},
                     {},
                     Pointer{any(), any()}};
    };
    ASSERT_TRUE(duel.network.run_to(600));
    for (const Machine& machine : duel.network.machines()) {
        EXPECT_LT(machine.peer->stats().traffic.sent * 8, 64'000 * 10);
    }
    EXPECT_LT(duel.network.now(), 12);
}

TEST(Online, AScriptsErrorEndsTheGameOnlyIfItIsNotOnAGuess) {
    const auto pushes_until = [](int last) {
        return [last](int /*seat*/, int frame) {
            return Input{.left = {static_cast<std::int8_t>(frame <= last ? 100 : 0), 0}};
        };
    };
    for (const int last : {29, 30}) {
        Duel duel({.lag = 0.06}, tally_game("if state.ticks == 31 and inputs[2].left.x > 0 then error('too far') end"));
        duel.guest.player = pushes_until(last);
        ASSERT_TRUE(duel.network.run_to(60));
        for (const Machine& machine : duel.network.machines()) {
            EXPECT_EQ(machine.hashes.size(), last == 29 ? 60 : 30);
            EXPECT_EQ(machine.run.value().failure().has_value(), last == 30);
        }
    }
}

TEST(Online, EachSoundIsHeardOnceHoweverOftenItsTickIsRun) {
    Duel duel({0.06, 0.02},
              tally_game("if state.ticks % 20 == 0 or inputs[2].pressed.cross then PlaySound('jump') end"));
    duel.guest.player = [](int seat, int frame) {
        Input input = wiggle(seat, frame);
        input.buttons.set(Button::cross, frame % 20 == 9);
        return input;
    };
    ASSERT_TRUE(duel.network.run_to(200));
    EXPECT_GT(duel.host.peer->stats().rollbacks, 20);
    EXPECT_EQ(duel.host.sounds.size(), 20);
    EXPECT_EQ(duel.guest.sounds.size(), 20);
}

TEST(Online, ASoundThatACorrectionMovesIsNotHeardAgain) {
    const Sound landing{.clip = std::make_shared<Clip>()};
    net::SoundDeduplicator heard(8);
    heard.add(100, landing);
    heard.undo_from(97);
    heard.add(102, landing);
    EXPECT_EQ(heard.take().size(), 1);
    heard.add(103, landing);
    EXPECT_EQ(heard.take().size(), 1);
}

} // namespace
} // namespace tickyard::testing
