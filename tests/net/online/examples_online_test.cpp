// Every example, on a network that does its worst. TICKYARD_SEEDS says how many seeds to try with each.
#include "app/library.h"
#include "core/text.h"
#include "support/network.h"
#include "support/random_input.h"
#include "support/seeds.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace tickyard::testing {
namespace {

/// What one seat does on each frame. Only the host's players use the debug menu.
std::vector<Input> made_up_play(const LoadedGame& loaded, std::uint64_t seed, int frames, bool hosting) {
    RandomInput player(seed);
    Random random{seed};
    std::vector<Input> inputs;
    while (std::ssize(inputs) < frames) {
        Input& input = inputs.emplace_back(player.next());
        input.pointer = Pointer::at({random.between(0, 300), random.between(0, 200)});
        if (random.whole(0, 15) == 0) {
            const std::array commands{fmt::format("walk {} 150", random.whole(20, 300)),
                                      std::string("skip"),
                                      std::string("move-perk 1 1 2 1"),
                                      std::string("give explosion"),
                                      std::string("brush lava"),
                                      std::string("fighters 1")};
            input.commands.push_back(commands[random.next() % commands.size()]);
        }
        std::erase_if(input.commands, [&](const std::string& each) {
            return !hosting && loaded.content->info().is_debug_command(each);
        });
    }
    return inputs;
}

void play_online_and_offline(const LoadedGame& loaded, std::uint64_t seed, std::int64_t& rollbacks) {
    constexpr int frames = 90;
    Random random{seed};
    Network network(
        {random.between(0, 0.12f), random.between(0, 0.06f), random.between(0, 0.3f), random.between(0, 0.2f)}, seed);
    const int peers = 2 + static_cast<int>(seed % 3);
    const int seats = random.whole(peers, most_players);
    std::map<int, std::vector<Input>> plays;
    for (int peer = 0, spare = seats - peers; peer < peers; ++peer) {
        const int more = peer + 1 < peers ? random.whole(0, spare) : spare;
        spare -= more;
        const net::PeerOptions options = Network::options(loaded, 1 + more, random.whole(0, 3));
        const auto player = [&plays](int seat, int frame) {
            return plays.at(seat).at(static_cast<std::size_t>(frame));
        };
        (peer == 0 ? network.host(loaded, seats, options, player) : network.join(loaded, options, player)).speed =
            random.between(0.98f, 1.02f);
        for (int seat = seats - spare - (peers - peer) - more, end = seat + 1 + more; seat < end; ++seat) {
            plays[seat] = made_up_play(loaded, random.next(), frames, peer == 0);
        }
    }
    for (Machine& machine : network.machines()) {
        machine.peer->stop_at(frames);
    }
    ASSERT_TRUE(network.run(30, [&] { return network.machines().front().frame() > 10; }));
    for (int cuts = random.whole(0, 2); cuts > 0; --cuts) {
        const int guest = random.whole(1, peers - 1);
        network.wires().cut(guest, true);
        network.run(random.between(0.1f, 1.5f));
        network.wires().cut(guest, false);
        network.run(random.between(0, 0.5f));
    }
    ASSERT_TRUE(network.run_to(frames));

    std::map<int, std::vector<Input>> inputs;
    for (int frame = 0; frame < frames; ++frame) {
        inputs[frame].resize(static_cast<std::size_t>(seats));
        for (const Machine& machine : network.machines()) {
            const int given_on = frame - machine.peer->local_input().delay();
            for (const int seat : given_on >= 0 ? machine.peer->seats() : std::vector<int>()) {
                inputs[frame][static_cast<std::size_t>(seat)] = plays[seat][static_cast<std::size_t>(given_on)];
            }
        }
    }
    const std::map<int, Hash> offline = play_offline(loaded, inputs);
    for (const Machine& machine : network.machines()) {
        EXPECT_EQ(machine.failure(), "");
        EXPECT_EQ(machine.diagnostics.errors(), 0) << machine.diagnostics.describe();
        EXPECT_TRUE(machine.inputs == inputs) << machine.notices;
        EXPECT_TRUE(machine.hashes == offline);
        rollbacks += machine.peer->stats().rollbacks;
    }
}

const Library& shipped() {
    static const Library library(TICKYARD_SOURCE "/examples");
    return library;
}

std::vector<std::string> shipped_names() {
    std::vector<std::string> names;
    for (const auto& [name, file] : shipped().examples()) {
        names.push_back(name);
    }
    return names;
}

class ExampleOnline : public ::testing::TestWithParam<std::string> {};

TEST_P(ExampleOnline, EqualsTheOfflineRunOnEveryTick) {
    Diagnostics diagnostics;
    const LoadedGame loaded = shipped().load(shipped().find(GetParam(), "/"), diagnostics);
    ASSERT_NE(loaded.content, nullptr);
    std::int64_t rollbacks = 0;
    for (std::int64_t seed = 0; seed < seed_count(3) && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        play_online_and_offline(loaded, static_cast<std::uint64_t>(seed), rollbacks);
    }
    EXPECT_GT(rollbacks, 0);
    fmt::print("{}\n", counted(rollbacks, "rollback"));
}

INSTANTIATE_TEST_SUITE_P(All, ExampleOnline, ::testing::ValuesIn(shipped_names()),
                         [](const auto& each) { return each.param; });

} // namespace
} // namespace tickyard::testing
