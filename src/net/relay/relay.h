#pragma once

#include "net/relay/relay_message.h"
#include "net/relay/web_sockets.h"

#include <map>
#include <set>

namespace tickyard::net {

/// Passes messages between each room's host and its guests. It knows nothing of games, cannot read what it passes on,
/// and keeps nothing once a host has gone.
class Relay {
public:
    static constexpr std::size_t guests_a_room = 24;

    struct Limits {
        int rooms = 100;
        /// The limit for one connection. Anything faster is left unread.
        double bytes_a_second = 512'000;
    };

    struct Stats {
        std::int64_t rooms = 0;
        std::int64_t guests = 0;
        std::int64_t messages = 0;
        /// Connections that were refused, or closed for what they sent.
        std::int64_t refused = 0;
    };

    /// Throws an Error if it cannot listen there.
    Relay(const Address& listen, Limits limits);

    std::uint16_t port() const { return sockets_.port(); }
    const Stats& stats() const { return stats_; }

    /// Waits a moment for something to happen, and handles it.
    void serve();

private:
    struct Client {
        TokenBucket bucket;
        Seconds last_received_at = 0;
        bool reading = true;
        /// Empty until the client is in a room.
        std::string room;
    };

    struct Room {
        int host = 0;
        std::set<int> guests;
    };

    void receive(int number, Client& client, std::string_view bytes);
    void enter(int number, Client& client, const RelayMessage& request);
    void refuse(int number, std::string_view why);
    void remove(int number);
    void check_timeouts(Seconds now);

    Limits limits_;
    WebSockets sockets_;
    std::map<int, Client> clients_;
    std::map<std::string, Room> rooms_;
    Seconds checked_at_ = 0;
    Stats stats_;
};

} // namespace tickyard::net
