// How the machines of an online game reach each other. Every guest is connected to the host, and to nobody else.
#pragma once

#include "net/socket.h"
#include "net/token_bucket.h"

#include <vector>

namespace tickyard::net {

class Transport {
public:
    static constexpr std::size_t longest_message = 16384;

    struct Event {
        using Kind = Socket::Event::Kind;

        Kind kind = Kind::message;
        /// A number is used again once it has left or been closed.
        int peer = 0;
        /// The message, or why the peer left if that is known.
        std::string bytes;
    };

    virtual ~Transport() = default;

    /// Connects a guest to the host. A `joined` or a `left` event follows.
    virtual void connect(Seconds now) = 0;

    virtual void send(int peer, std::string_view bytes, Delivery delivery) = 0;

    /// What is still unsent may be lost. No `left` follows.
    virtual void close(int peer) = 0;

    /// What has happened since the last call. It never waits.
    virtual std::vector<Event> poll(Seconds now) = 0;

    /// Sends the messages that are queued.
    virtual void flush(Seconds now) = 0;

    /// Why no guest can reach this host at present. Empty if they can.
    virtual std::string fault() const { return {}; }

    /// The bytes of headers that a message costs, from IP up.
    virtual std::size_t overhead() const = 0;
};

/// The real time. Tests use a clock of their own.
inline Seconds steady_seconds() {
    return std::chrono::duration<Seconds>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

} // namespace tickyard::net
