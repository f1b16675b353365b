// The rules of the movement referee, with no socket and no clock.
#pragma once

#include "net/token_bucket.h"
#include "tickyard/geometry/grid.h"

#include <functional>

namespace tickyard::net {

/// The one message, in both directions: a client's claim to be somewhere, or the referee's order to go there.
struct PositionMessage {
    /// How many corrections the client has received. It separates moves sent before a correction from later ones.
    std::uint16_t corrections = 0;
    Vec2 position;
    /// The height of the client's feet, without which a jump looks like a walk. A correction has it if the claim did.
    std::optional<float> z;
};

/// 12 or 16 bytes: 'M', the version 1, then the count and two or three floats, all with the low byte first.
std::string encode(const PositionMessage& message);

/// Nothing for any other bytes, or for numbers that are not finite.
std::optional<PositionMessage> decode_position_message(std::string_view bytes);

class Referee {
public:
    /// Messages a second from one client. More are dropped.
    static constexpr double most_messages = 200;

    struct Stats {
        std::int64_t clients = 0;
        std::int64_t moves = 0;
        std::int64_t corrections = 0;
        std::int64_t dropped = 0;
    };

    Referee(PassabilityGrid grid, float max_speed) : grid_(std::move(grid)), max_speed_(max_speed) {}

    /// Clients are numbered from 0, and times are seconds on any clock.
    void join(int client, double now);

    /// Returns the correction to send back, if there is one.
    std::optional<PositionMessage> receive(int client, std::string_view bytes, double now);

    const Stats& stats() const { return stats_; }

private:
    struct Client {
        /// The client's first claim, which is trusted.
        std::optional<Vec2> home;
        std::uint16_t corrections = 0;
        GridWalker walker;
        /// How much the client may still send and travel. Each holds a second's worth, since networks deliver in
        /// bursts.
        TokenBucket messages{most_messages, most_messages};
        TokenBucket metres{0, 0};
    };

    bool is_respawn(const Client& client, Vec2 to) const;
    std::optional<Vec2> judge(Client& client, const PositionMessage& claim, Seconds now) const;

    PassabilityGrid grid_;
    float max_speed_;
    std::vector<Client> clients_;
    Stats stats_;
};

class Socket;

/// Referees whoever connects, for as long as `go_on` says.
void serve(Referee& referee, Socket& socket, const std::function<bool()>& go_on);

} // namespace tickyard::net
