#include "core/disk.h"
#include "support/counter_game.h"
#include "support/lua_rig.h"
#include "support/network.h"
#include "support/random_input.h"
#include "timeline/replay.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace tickyard::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr net::Faults rough_line{0.05, 0.02, 0.1, 0.05};

/// It sums the sticks, and keeps the commands.
LoadedGame tally_game(std::string_view more = "") {
    const std::string lua = fmt::format(R"(
function init() state.sum, state.said, state.ticks = 0, "", 0 end
function on_command(player, command) state.said = state.said .. player .. command .. " " end
function step(inputs)
  state.ticks = state.ticks + 1
  for i = 1, #inputs do state.sum = state.sum + inputs[i].left.x * i * state.ticks end
  {}
end)",
                                        more);
    Diagnostics diagnostics;
    LoadedGame game = loaded({{"game.lua", lua}}, diagnostics);
    game.identity = {"objects", "tally", "Tally", 1};
    EXPECT_EQ(diagnostics.describe(), "");
    return game;
}

Input wiggle(int seat, int frame) {
    return {.left = {static_cast<std::int8_t>((frame / (5 + seat)) % 2 == 0 ? 100 : -100), 0}};
}

std::string said_in(const Machine& machine) {
    return *machine.run.value().game().probe("state.said").value().as<std::string>();
}

/// Every tick that it confirmed is as the host has it.
bool agrees(const Machine& guest, const Machine& host) {
    return !guest.hashes.empty() && std::ranges::includes(host.hashes, guest.hashes);
}

struct Duel {
    explicit Duel(net::Faults faults = rough_line, LoadedGame played = tally_game(), int seats = 2)
        : game(std::move(played)), network(faults), host(network.host(game, seats, Network::options(game), wiggle)),
          guest(network.join(game, Network::options(game), wiggle)) {}

    void reach(int frame) {
        ASSERT_TRUE(network.run(60, [&] { return host.frame() >= frame; }));
    }

    LoadedGame game;
    Network network;
    Machine& host;
    Machine& guest;
};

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
    const auto settled = duel.host.peer->figures().rollbacks;
    duel.reach(400);
    EXPECT_EQ(duel.host.peer->figures().rollbacks, settled);
    duel.guest.peer->local_input().set_delay(0);
    ASSERT_TRUE(duel.network.run_to(600));
    EXPECT_GT(duel.host.peer->figures().rollbacks, settled + 10);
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
        EXPECT_NEAR(duel.guest.peer->figures().ping, 0.09, 0.025);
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
        EXPECT_LT(machine.peer->figures().traffic.sent * 8, 64'000 * 10);
    }
    EXPECT_LT(duel.network.now(), 12);
}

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
    Duel duel(net::Faults{});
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

    EXPECT_EQ(duel.guest.trouble(), "");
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
    EXPECT_THAT(third.trouble(), HasSubstr("full"));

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
    EXPECT_THAT(sudden.guest.trouble(), HasSubstr("the host has left"));
}

TEST(Online, TheHandshakeSaysWhatDiffers) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    net::PeerOptions own = Network::options(game);
    own.credentials.files = {{"game.lua", 1}, {"map.ldtk", 2}};
    const Machine& host = network.host(game, 2, own);
    const auto refusal = [&](const std::function<void(net::PeerOptions&)>& change) {
        net::PeerOptions options = own;
        change(options);
        const Machine& guest = network.join(game, options);
        network.run(5, [&] { return guest.is_over(); });
        return guest.trouble();
    };
    EXPECT_THAT(refusal([](auto& options) { options.code = "open-sesamE"; }), HasSubstr("code is wrong"));
    EXPECT_THAT(refusal([](auto& options) { options.credentials.version = "2.0"; }), HasSubstr("version differs"));
    EXPECT_THAT(refusal([](auto& options) { options.credentials.self_test = 1; }), HasSubstr("self-test differs"));
    EXPECT_EQ(
        refusal([](auto& options) { options.credentials.files[1].hash = options.credentials.game.fingerprint = 9; }),
        "the game files differ: map.ldtk");
    EXPECT_EQ(host.peer->phase(), net::Peer::Phase::lobby);
    EXPECT_EQ(refusal([](auto&) {}), "");
    EXPECT_EQ(host.peer->phase(), net::Peer::Phase::playing);
    EXPECT_THAT(network.wires().overheard(), Not(HasSubstr("sesam")));
    EXPECT_THAT(network.wires().overheard(), Not(HasSubstr("ldtk")));
}

TEST(Online, TheSelfTestNoticesAGameThatRunsOtherwise) {
    JobPool jobs(1);
    const auto self_test = [&](std::string_view more) {
        return net::credentials_of(tally_game(more), "1.0", jobs).self_test;
    };
    EXPECT_EQ(self_test(""), self_test("-- the same"));
    EXPECT_NE(self_test(""), self_test("state.sum = state.sum + 1e-9"));
}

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

TEST(Online, ADesyncNamesTheTickAndTheFieldAndLeavesBothReplays) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    const Machine& host = network.host(game, 2, Network::options(game), wiggle);
    const Machine& guest = network.join(tally_game("if state.ticks == 51 then state.sum = state.sum + 1 end"),
                                        Network::options(game), wiggle);
    ASSERT_TRUE(network.run_to(200));
    for (const Machine* machine : {&host, &guest}) {
        EXPECT_THAT(machine->diagnostics.describe(), ::testing::ContainsRegex("desync at tick 50: .*sum is"));
    }
    EXPECT_EQ(host.hashes.size(), 200);
    Diagnostics diagnostics;
    for (const auto& [side, machine] : {std::pair("host", &host), std::pair("guest", &guest)}) {
        const std::string said = guest.diagnostics.describe();
        const std::size_t at = said.find(fmt::format("tally-desync-50-{}", side));
        const std::string file = said.substr(at, said.find('\n', at) - at);
        EXPECT_EQ(parse_replay(read_file(network.folder() / file), file, diagnostics).hashes.back(),
                  machine->hashes.at(50));
    }
}

TEST(Online, ADesyncOnTheVeryLastTickIsCaught) {
    const LoadedGame game = tally_game();
    Network network(rough_line);
    const Machine& host = network.host(game, 2, Network::options(game));
    const Machine& guest =
        network.join(tally_game("if state.ticks == 40 then state.sum = 1 end"), Network::options(game));
    ASSERT_TRUE(network.run_to(40));
    EXPECT_THAT(host.diagnostics.describe(), HasSubstr("desync at tick 39"));
    EXPECT_THAT(guest.diagnostics.describe(), HasSubstr("desync at tick 39"));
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
    EXPECT_GT(duel.host.peer->figures().rollbacks, 20);
    EXPECT_EQ(duel.host.sounds.size(), 20);
    EXPECT_EQ(duel.guest.sounds.size(), 20);
}

TEST(Online, ASoundThatACorrectionMovesIsNotHeardAgain) {
    const Sound landing{.clip = std::make_shared<Clip>()};
    net::HeardSounds heard(8);
    heard.add(100, landing);
    heard.undo_from(97);
    heard.add(102, landing);
    EXPECT_EQ(heard.take().size(), 1);
    heard.add(103, landing);
    EXPECT_EQ(heard.take().size(), 1);
}

/// One side of a connection that has the code, and says whatever the test likes.
class Impostor {
public:
    Impostor(Network& network, bool hosting) : network_(network), transport_(network.plug()), hosting_(hosting) {
        if (!hosting) {
            transport_->dial(0);
        }
    }

    net::Line& line() { return line_.value(); }

    void converse(net::Seconds seconds, const std::optional<net::Bulletin>& bulletin = net::Bulletin{}) {
        for (const net::Seconds end = network_.now() + seconds; network_.now() < end; network_.run(0.02)) {
            for (const net::Transport::Event& event : transport_->poll(network_.now())) {
                if (event.kind == net::Transport::Event::Kind::joined) {
                    line_.emplace(*transport_, event.peer, hosting_, "open-sesame", traffic_, network_.now());
                } else if (event.kind == net::Transport::Event::Kind::message) {
                    line().receive(event.bytes, network_.now());
                }
            }
            if (line_ && bulletin) {
                line_->flush(network_.now());
                line_->send(*bulletin, network_.now());
            }
            transport_->flush(network_.now());
        }
    }

private:
    Network& network_;
    std::unique_ptr<net::Transport> transport_;
    bool hosting_;
    net::Traffic traffic_;
    std::optional<net::Line> line_;
};

TEST(Online, AGuestThatBreaksTheRulesIsSentAwayAndTheGameGoesOn) {
    const LoadedGame game = tally_game();
    const std::vector<Input> idle(3);
    const std::vector<std::pair<net::Bulletin, std::string>> offences{
        {{0, 0, 0, {{0, 20, idle}, {}}}, "another's player"},
        {{0, 0, 0, {{}, {0, 0, {{.commands = {"lua state.sum = 1"}}}}}}, "debug command"},
        {{0, 0, 0, {{}, {}, {}}}, "malformed"},
        {{0, 0, 0, {{}, {0, 0, {{.left = {127, 0}}}}}}, "malformed"},
        {{0, 0, 0, {{}, {0, 0, {{.commands = {"\x1b[2J"}}}}}}, "malformed"},
        {{0, 5000, 0, {{}, {}}}, "no input yet"},
        {{0, 0, 0, {{net::last_frame}, {0, 1'000'000, idle}}}, "wait too long"}};
    for (const auto& [bulletin, complaint] : offences) {
        Network network;
        const Machine& host = network.host(game, 2, Network::options(game));
        Impostor guest(network, false);
        guest.converse(0.1);
        guest.line().post(net::letter::Hello{Network::options(game).credentials});
        guest.converse(0.3);
        guest.converse(complaint == "wait too long" ? 11 : 1, bulletin);
        EXPECT_THAT(host.notices, HasSubstr(complaint));
        EXPECT_GT(host.frame(), 30) << complaint;
    }
}

TEST(Online, AGuestChecksWhatTheHostSends) {
    const LoadedGame game = tally_game();
    const std::unique_ptr<Game> state = game.content->start({.players = 2});
    const net::letter::Welcome sound{1, {.players = 2}, 40, state->save(), state->hash()};
    const auto trouble_with = [&](const net::letter::Roster& roster,
                                  const std::function<void(net::letter::Welcome&)>& change) {
        Network network;
        Impostor host(network, true);
        const Machine& guest = network.join(game, Network::options(game));
        host.converse(0.2);
        net::letter::Welcome welcome = sound;
        change(welcome);
        host.line().post(roster);
        host.line().post(welcome);
        host.converse(0.2);
        return guest.trouble();
    };
    const net::letter::Roster roster{{0, 1}, 1};
    EXPECT_EQ(trouble_with(roster, [](auto&) {}), "");
    EXPECT_NE(trouble_with({{0, 0, 0, 0, 1}, 1}, [](auto&) {}), "");
    EXPECT_NE(trouble_with({{1, 1}, 1}, [](auto&) {}), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.setup.players = 200; }), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.frame = -1; }), "");
    EXPECT_NE(trouble_with(roster, [](auto& welcome) { welcome.state = "nonsense"; }), "");
    EXPECT_THAT(trouble_with(roster, [](auto& welcome) { ++welcome.hash; }), HasSubstr("another hash"));
}

TEST(Bulletin, ComesBackAsItWentAndAnyDamageIsReadSafelyOrRefused) {
    RandomInput player(1);
    Random random{2};
    int refused = 0;
    for (int round = 0; round < 300; ++round) {
        net::Bulletin bulletin{random.whole(0, 100'000), random.whole(0, 100'000), random.next()};
        for (int seats = random.whole(0, 4); seats > 0; --seats) {
            net::Bulletin::Seat& seat =
                bulletin.seats.emplace_back(net::Bulletin::Seat{random.whole(0, 100'000), random.whole(0, 100'000)});
            for (int count = random.whole(1, 10); count > 0; --count) {
                Input& input = seat.inputs.emplace_back(player.next());
                input.present = random.whole(0, 9) > 0;
                const auto far = static_cast<std::int16_t>(random.next());
                input.pointer = random.whole(0, 2) > 0 ? std::optional(Pointer{far, 0}) : std::nullopt;
            }
        }
        std::string bytes = net::encode_bulletin(bulletin);
        ASSERT_TRUE(net::decode_bulletin(bytes) == bulletin);
        EXPECT_THROW(net::decode_bulletin(bytes.substr(0, random.next() % bytes.size())), Error);
        bytes[random.next() % bytes.size()] = static_cast<char>(random.next());
        try {
            EXPECT_LE(net::decode_bulletin(bytes).seats.size(), most_players);
        } catch (const Error&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 50);
}

TEST(Letter, IsCompressedAndMayNotUnpackPastItsLimit) {
    const std::string bytes = net::encode_letter(net::letter::Evidence{1, std::string(1'000'000, 'a')});
    EXPECT_LT(bytes.size(), 1000);
    EXPECT_EQ(std::get<net::letter::Evidence>(net::decode_letter(bytes, 2'000'000)).replay.size(), 1'000'000);
    EXPECT_THROW(net::decode_letter(bytes, 500'000), Error);
    EXPECT_THROW(net::decode_letter(bytes.substr(0, bytes.size() - 1), 2'000'000), Error);
}

} // namespace
} // namespace tickyard::testing
