#include "net/referee.h"

#include "net/referee_client.h"
#include "support/playtest.h"

namespace tickyard::testing {
namespace {

using net::encode;
using net::Referee;

/// There is a wall along x = 10, and a spawn at 0, 0.
Referee referee_of(float max_speed) {
    Referee referee(load("box at=0,0,-1 size=60,60,1\nbox at=10,0,0 size=0.2,60,3")->grid(GridEncoding::links).grid,
                    max_speed);
    referee.join(0, 0);
    return referee;
}

TEST(Referee, RefusesWhatIsFasterThanItsLimit) {
    for (const float speed : {1.0f, 4.9f, 5.5f, 20.0f}) {
        Referee referee = referee_of(5);
        for (int move = 0; move < 100; ++move) {
            const float seconds = static_cast<float>(move) / 20;
            referee.receive(0, encode({0, {-20, -25 + speed * seconds}}), seconds);
        }
        EXPECT_EQ(referee.stats().corrections, speed > 5 ? 1 : 0) << speed;
    }
}

TEST(Referee, WaitingSavesUpNoMoreThanASecond) {
    Referee referee = referee_of(5);
    referee.receive(0, encode({0, {-20, 0}}), 0);
    EXPECT_FALSE(referee.receive(0, encode({0, {-20, 4.9f}}), 100));
    EXPECT_EQ(referee.receive(0, encode({0, {-20, 11}}), 200).value().position, (Vec2{-20, 4.9f}));
}

TEST(Referee, MovesThatWereOnTheirWayDoNotEarnASecondCorrectionAndARespawnEarnsNone) {
    Referee referee = referee_of(15);
    referee.receive(0, encode({0, {11.5f, 5}}), 0);
    const net::PositionMessage order = referee.receive(0, encode({0, {9.5f, 5}}), 1).value();
    EXPECT_EQ(order.position, (Vec2{11, 5}));
    EXPECT_FALSE(referee.receive(0, encode({0, {9, 5}}), 2));
    EXPECT_TRUE(referee.receive(0, encode({order.corrections, {9, 5}}), 3));
    EXPECT_FALSE(referee.receive(0, encode({2, {0, 0}}), 3));
    EXPECT_EQ(referee.stats().moves, 4);
}

TEST(Referee, AHeightTellsItTheStorey) {
    const std::string layout = "box at=0,0,-1 size=60,60,1\nbox at=10,0,0 size=0.2,60,3\nbox at=10,0,3 size=8,8,0.2";
    for (const std::optional<float> z : {std::optional<float>(), {0}, {3.2f}}) {
        Referee referee(load(layout)->grid(GridEncoding::mesh).grid, 15);
        referee.join(0, 0);
        referee.receive(0, encode({0, {9, 0}, z}), 0);
        EXPECT_EQ(referee.receive(0, encode({0, {11, 0}, z}), 1).has_value(), z != 3.2f);
    }
}

TEST(Referee, NonsenseAndFloodsAreDroppedAndCostOthersNothing) {
    Referee referee = referee_of(15);
    referee.join(1, 0);
    const std::string good = encode({0, {1, 1}});
    for (const std::string& bytes :
         {std::string(), good.substr(1), good + "x", "X" + good.substr(1), encode({0, {infinity, 0}})}) {
        EXPECT_FALSE(referee.receive(1, bytes, 0));
    }
    for (int message = 0; message < 1000; ++message) {
        referee.receive(1, good, 0);
    }
    EXPECT_EQ(referee.stats().dropped, 5 + 1000 - Referee::most_messages);
    referee.receive(0, good, 0);
    EXPECT_EQ(referee.stats().moves, Referee::most_messages + 1);
}

TEST(Referee, ServesAnHonestClientOverLoopbackWhileAnotherFloodsIt) {
    Referee referee = referee_of(1000);
    net::Socket socket(net::Address{}, {.peers = 8});
    const net::Address address{.port = socket.port()};
    std::jthread server(
        [&](const std::stop_token& stop) { serve(referee, socket, [&] { return !stop.stop_requested(); }); });

    net::Socket pest({.message_bytes = 4000});
    pest.connect(address);
    net::RefereeClient honest(address, 1);
    bool joined = false;
    std::optional<net::PositionMessage> back;
    for (int round = 0, floods = 0; round < 5000 && !back; ++round) {
        pest.poll(std::chrono::milliseconds(2), [&](const net::Socket::Event&) { joined = true; });
        for (int message = 0; joined && message < 50; ++message) {
            pest.send(0, std::string(message == 49 ? 3000 : static_cast<std::size_t>(message), 'M'));
        }
        if (joined && ++floods == 20) {
            honest.report(0, {1, 1});
            honest.report(0, {15, 1});
        }
        back = honest.take_correction(0);
    }
    server = {};
    EXPECT_EQ(back.value().position, (Vec2{9, 1}));
    EXPECT_GT(referee.stats().dropped, 0);
}

} // namespace
} // namespace tickyard::testing
