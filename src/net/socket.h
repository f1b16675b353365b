// Messages over UDP, by ENet.
#pragma once

#include "core/function_ref.h"
#include "net/address.h"

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace tickyard::net {

enum class Delivery : std::uint8_t {
    /// Once and in order.
    reliable,
    /// Sent at once. It may be lost or arrive out of order.
    unreliable,
};

/// One UDP socket and its connections, which are numbered from 0. Numbers are used again. For one thread at a time.
class Socket {
public:
    static constexpr int most_peers = 4095;

    struct Limits {
        int peers = 1;
        /// Longer messages never arrive.
        std::size_t message_bytes = 64;
        /// A peer that does not answer for this long has left. With a short round trip, half of it is enough.
        std::uint32_t silence_ms = 5000;
    };

    struct Event {
        enum class Kind : std::uint8_t { joined, left, message };

        Kind kind = Kind::message;
        int peer = 0;
        std::string_view bytes;
    };

    /// A client, which makes connections.
    explicit Socket(Limits limits);
    /// A server. Port 0 picks a free port. Throws an Error if it cannot listen there.
    Socket(const Address& listen, Limits limits);
    /// Tells its peers that it is going.
    ~Socket();
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    std::uint16_t port() const;

    /// Returns the peer that `joined` or `left` will name. Throws an Error if the host's name is not known.
    int connect(const Address& address);

    /// It goes with the next `poll` or `flush`.
    void send(int peer, std::string_view bytes, Delivery delivery = Delivery::reliable);
    void flush();

    /// Tells the peer, once. No `left` follows.
    void close(int peer);

    /// Sends what is waiting and handles what has come, waiting up to `patience` for something to.
    void poll(std::chrono::milliseconds patience, FunctionRef<void(const Event&)> handle);

private:
    struct Host;

    std::unique_ptr<Host> host_;
};

} // namespace tickyard::net
