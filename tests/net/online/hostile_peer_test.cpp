#include "net/duel.h"

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;

TEST(Online, DebugCommandsAreTheHostsAlone) {
    Duel duel;
    duel.host.player = duel.guest.player = [](int seat, int frame) {
        return frame == 5 ? Input{.commands = {fmt::format("lua state.said = state.said .. 'cheat{}'", seat)}}
                          : Input{};
    };
    ASSERT_TRUE(duel.network.run_to(30));
    EXPECT_EQ(said_in(duel.guest), "cheat0");
    EXPECT_THAT(duel.guest.notices, HasSubstr("debug commands are the host's alone"));
}

/// One side of a connection that has the code, and says whatever the test likes.
class Impostor {
public:
    Impostor(Network& network, bool hosting) : network_(network), transport_(network.plug()), hosting_(hosting) {
        if (!hosting) {
            transport_->connect(0);
        }
    }

    net::Connection& line() { return line_.value(); }

    void converse(net::Seconds seconds, const std::optional<net::InputPacket>& packet = net::InputPacket{}) {
        for (const net::Seconds end = network_.now() + seconds; network_.now() < end; network_.run(0.02)) {
            for (const net::Transport::Event& event : transport_->poll(network_.now())) {
                if (event.kind == net::Transport::Event::Kind::joined) {
                    line_.emplace(*transport_, event.peer, hosting_, "open-sesame", traffic_, network_.now());
                } else if (event.kind == net::Transport::Event::Kind::message) {
                    line().receive(event.bytes, network_.now());
                }
            }
            if (line_ && packet) {
                line_->flush(network_.now());
                line_->send(*packet, network_.now());
            }
            transport_->flush(network_.now());
        }
    }

private:
    Network& network_;
    std::unique_ptr<net::Transport> transport_;
    bool hosting_;
    net::Traffic traffic_;
    std::optional<net::Connection> line_;
};

TEST(Online, AGuestThatBreaksTheRulesIsSentAwayAndTheGameGoesOn) {
    const LoadedGame game = tally_game();
    const std::vector<Input> idle(3);
    const std::vector<std::pair<net::InputPacket, std::string>> offences{
        {{0, 0, 0, {{0, 20, idle}, {}}}, "another's player"},
        {{0, 0, 0, {{}, {0, 0, {{.commands = {"lua state.sum = 1"}}}}}}, "debug command"},
        {{0, 0, 0, {{}, {}, {}}}, "malformed"},
        {{0, 0, 0, {{}, {0, 0, {{.left = {127, 0}}}}}}, "malformed"},
        {{0, 0, 0, {{}, {0, 0, {{.commands = {"\x1b[2J"}}}}}}, "malformed"},
        {{0, 5000, 0, {{}, {}}}, "no input yet"},
        {{0, 0, 0, {{net::last_frame}, {0, 1'000'000, idle}}}, "wait too long"}};
    for (const auto& [packet, complaint] : offences) {
        Network network;
        const Machine& host = network.host(game, 2, Network::options(game));
        Impostor guest(network, false);
        guest.converse(0.1);
        guest.line().send_reliable(net::message::Hello{Network::options(game).compatibility});
        guest.converse(0.3);
        guest.converse(complaint == "wait too long" ? 11 : 1, packet);
        EXPECT_THAT(host.notices, HasSubstr(complaint));
        EXPECT_GT(host.frame(), 30) << complaint;
    }
}

TEST(Online, AGuestChecksWhatTheHostSends) {
    const LoadedGame game = tally_game();
    const std::unique_ptr<Game> state = game.content->start({.players = 2});
    const net::message::Welcome sound{1, {.players = 2}, 40, state->save(), state->hash()};
    const auto trouble_with = [&](const net::message::Roster& roster,
                                  const std::function<void(net::message::Welcome&)>& change) {
        Network network;
        Impostor host(network, true);
        const Machine& guest = network.join(game, Network::options(game));
        host.converse(0.2);
        net::message::Welcome welcome = sound;
        change(welcome);
        host.line().send_reliable(roster);
        host.line().send_reliable(welcome);
        host.converse(0.2);
        return guest.failure();
    };
    const net::message::Roster roster{{0, 1}, 1};
    EXPECT_EQ(trouble_with(roster, [](auto&) {}), "");
    EXPECT_NE(trouble_with({{0, 0, 0, 0, 1}, 1}, [](auto&) {}), "");
    EXPECT_NE(trouble_with({{1, 1}, 1}, [](auto&) {}), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.setup.players = 200; }), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.frame = -1; }), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.state = "nonsense"; }), "");
    EXPECT_THAT(trouble_with(roster, [](auto& welcome) { ++welcome.hash; }), HasSubstr("another hash"));
}

} // namespace
} // namespace tickyard::testing
