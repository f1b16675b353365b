// A small game between a host and a guest, on a simulated line.
#pragma once

#include "support/lua_rig.h"
#include "support/network.h"

#include <fmt/core.h>

namespace tickyard::testing {

inline constexpr net::NetworkConditions rough_line{0.05, 0.02, 0.1, 0.05};

/// It sums the sticks, and keeps the commands.
inline LoadedGame tally_game(std::string_view more = "") {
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

inline Input wiggle(int seat, int frame) {
    return {.left = {static_cast<std::int8_t>((frame / (5 + seat)) % 2 == 0 ? 100 : -100), 0}};
}

inline std::string said_in(const Machine& machine) {
    return *machine.run.value().game().probe("state.said").value().as<std::string>();
}

/// Every tick that it confirmed is as the host has it.
inline bool agrees(const Machine& guest, const Machine& host) {
    return !guest.hashes.empty() && std::ranges::includes(host.hashes, guest.hashes);
}

struct Duel {
    explicit Duel(net::NetworkConditions conditions = rough_line, LoadedGame played = tally_game(), int seats = 2)
        : game(std::move(played)), network(conditions), host(network.host(game, seats, Network::options(game), wiggle)),
          guest(network.join(game, Network::options(game), wiggle)) {}

    void reach(int frame) {
        ASSERT_TRUE(network.run(60, [&] { return host.frame() >= frame; }));
    }

    LoadedGame game;
    Network network;
    Machine& host;
    Machine& guest;
};

} // namespace tickyard::testing
