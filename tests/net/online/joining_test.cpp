#include "net/duel.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Online, LatecomersPlayOrWatchFromASave) {
    Duel duel(rough_line, tally_game(), 4);
    duel.network.run(2);
    EXPECT_EQ(duel.host.peer->phase(), net::Peer::Phase::lobby);
    duel.host.peer->start_early();
    duel.reach(100);
    const Machine& pair = duel.network.join(duel.game, Network::options(duel.game, 2), wiggle);
    const Machine& spectator = duel.network.join(duel.game, Network::options(duel.game, 0));
    ASSERT_TRUE(duel.network.run_to(400));

    EXPECT_EQ(pair.peer->seats(), (std::vector{2, 3}));
    EXPECT_FALSE(duel.host.inputs[100][3].present);
    EXPECT_EQ(duel.host.inputs[399][3], wiggle(3, 399));
    for (const Machine* late : {&pair, &spectator}) {
        EXPECT_GE(late->hashes.begin()->first, 90);
        EXPECT_EQ(late->hashes.rbegin()->first, 399);
        EXPECT_TRUE(agrees(*late, duel.host));
    }
    EXPECT_EQ(duel.guest.hashes, play_offline(duel.game, duel.host.inputs));
}

TEST(Online, NobodyWaitsForASpectator) {
    Duel duel(net::NetworkConditions{});
    Machine& spectator = duel.network.join(duel.game, Network::options(duel.game, 0));
    duel.reach(60);
    duel.network.wires().cut(2, true);
    duel.network.run(3);
    EXPECT_GT(duel.host.frame(), 235);
    duel.network.wires().cut(2, false);
    ASSERT_TRUE(duel.network.run_to(400));
    EXPECT_EQ(spectator.hashes, duel.host.hashes);
}

TEST(Online, AGuestThatIsCutOffForLongComesBackByItself) {
    Duel duel(rough_line, tally_game(), 3);
    const Machine& other = duel.network.join(duel.game, Network::options(duel.game), wiggle);
    duel.reach(60);
    const std::vector<int> seats = duel.guest.peer->seats();
    duel.network.wires().cut(1, true);
    duel.network.run(7);
    EXPECT_GT(other.frame(), 150);
    duel.network.wires().cut(1, false);
    ASSERT_TRUE(duel.network.run_to(500));

    EXPECT_EQ(duel.guest.failure(), "");
    EXPECT_EQ(duel.guest.peer->seats(), seats);
    const auto seat = static_cast<std::size_t>(seats.front());
    EXPECT_FALSE(duel.host.inputs[120][seat].present);
    EXPECT_TRUE(duel.host.inputs[499][seat].present);
    EXPECT_TRUE(agrees(duel.guest, duel.host));
    EXPECT_EQ(other.hashes, play_offline(duel.game, duel.host.inputs));
}

TEST(Online, AKilledGuestCanTakeItsSeatAgainBeforeItIsMissedButAFullGameIsRefused) {
    Duel duel;
    duel.reach(60);
    const Machine& third = duel.network.join(duel.game, Network::options(duel.game));
    ASSERT_TRUE(duel.network.run(3, [&] { return third.is_over(); }));
    EXPECT_THAT(third.failure(), HasSubstr("full"));

    duel.guest.speed = 0;
    const Machine& again = duel.network.join(duel.game, Network::options(duel.game), wiggle);
    ASSERT_TRUE(duel.network.run_to(500));
    EXPECT_EQ(again.peer->seats(), std::vector{1});
    EXPECT_EQ(again.hashes.at(499), duel.host.hashes.at(499));
}

TEST(Online, AGuestLeavesAtOnceAndTheGameGoesOn) {
    Duel duel;
    duel.reach(60);
    duel.guest.peer->leave();
    duel.network.run(2);
    EXPECT_TRUE(duel.guest.is_over());
    EXPECT_GT(duel.host.frame(), 150);
    EXPECT_THAT(duel.host.notices, HasSubstr("Player 2 has left"));
}

TEST(Online, GuestsAreToldWhenTheHostLeavesOrDies) {
    Duel polite;
    polite.reach(60);
    polite.host.peer->leave();
    ASSERT_TRUE(polite.network.run(2, [&] { return polite.guest.is_over(); }));
    EXPECT_TRUE(polite.guest.peer->host_has_left());
    EXPECT_GE(polite.guest.hashes.size(), polite.host.hashes.size());

    Duel sudden;
    sudden.reach(60);
    sudden.host.speed = 0;
    ASSERT_TRUE(sudden.network.run(12, [&] { return sudden.guest.is_over(); }));
    EXPECT_THAT(sudden.guest.failure(), HasSubstr("the host has left"));
}

TEST(Online, TheHandshakeSaysWhatDiffers) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    net::PeerOptions own = Network::options(game);
    own.compatibility.files = {{"game.lua", 1}, {"map.ldtk", 2}};
    const Machine& host = network.host(game, 2, own);
    const auto refusal = [&](const std::function<void(net::PeerOptions&)>& change) {
        net::PeerOptions options = own;
        change(options);
        const Machine& guest = network.join(game, options);
        network.run(5, [&] { return guest.is_over(); });
        return guest.failure();
    };
    EXPECT_THAT(refusal([](auto& options) { options.code = "open-sesamE"; }), HasSubstr("code is wrong"));
    EXPECT_THAT(refusal([](auto& options) { options.compatibility.version = "2.0"; }), HasSubstr("version differs"));
    EXPECT_THAT(refusal([](auto& options) { options.compatibility.self_test = 1; }), HasSubstr("self-test differs"));
    EXPECT_EQ(refusal([](auto& options) {
                  options.compatibility.files[1].hash = options.compatibility.game.fingerprint = 9;
              }),
              "the game files differ: map.ldtk");
    EXPECT_EQ(host.peer->phase(), net::Peer::Phase::lobby);
    EXPECT_EQ(refusal([](auto&) {}), "");
    EXPECT_EQ(host.peer->phase(), net::Peer::Phase::playing);
    EXPECT_THAT(network.wires().overheard(), HasSubstr("TICKYARD"));
    EXPECT_THAT(network.wires().overheard(), Not(HasSubstr("sesam")));
    EXPECT_THAT(network.wires().overheard(), Not(HasSubstr("ldtk")));
}

TEST(Online, TheSelfTestNoticesAGameThatRunsOtherwise) {
    JobPool jobs(1);
    const auto self_test = [&](std::string_view more) {
        return net::compatibility_of(tally_game(more), "1.0", jobs).self_test;
    };
    EXPECT_EQ(self_test(""), self_test("-- the same"));
    EXPECT_NE(self_test(""), self_test("state.sum = state.sum + 1e-9"));
}

} // namespace
} // namespace tickyard::testing
