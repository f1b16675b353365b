#pragma once

#include "net/referee.h"
#include "net/socket.h"
#include "tickyard/sim/game.h"

#include <mutex>
#include <thread>

namespace tickyard::net {

/// A connection to a referee for each player. It has a thread, so that it outlasts a pause.
class RefereeClient {
public:
    /// Throws an Error if no referee answers within a few seconds.
    RefereeClient(const Address& address, int players);

    /// Before each tick: reports where the players are, about 20 times a second, and turns corrections into commands.
    /// Returns whether there was one.
    bool before_tick(const Game& game, std::span<Input> inputs);

    void report(int player, Vec2 position, std::optional<float> z = {});

    /// Reports made after one is taken count as following it.
    std::optional<PositionMessage> take_correction(int player);

    /// Whether the referee has gone.
    bool is_lost() const;

private:
    struct Connection {
        bool joined = false;
        std::uint16_t corrections = 0;
        std::optional<PositionMessage> waiting;
    };

    void poll(std::chrono::milliseconds patience);

    mutable std::mutex mutex_;
    Socket socket_;
    /// Indexed by player, whose number is also that of the socket's peer.
    std::vector<Connection> connections_;
    bool lost_ = false;
    int ticks_ = 0;
    std::jthread poller_;
};

} // namespace tickyard::net
