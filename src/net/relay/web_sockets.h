// Binary WebSocket messages, by libwebsockets or by the browser. A browser can only make connections.
#pragma once

#include "net/transport/transport.h"

namespace tickyard::net {

/// Any number of connections, taken or made. Their numbers count up. For one thread at a time.
class WebSockets {
public:
    struct Limits {
        int connections = 1;
        /// A longer message closes its connection.
        std::size_t message_bytes = 0;
        /// So does having more than this waiting to be sent.
        std::size_t waiting_bytes = 0;
    };

    /// For making connections.
    explicit WebSockets(Limits limits);
    /// For taking them. Port 0 picks a free one. Throws an Error if it cannot be had.
    WebSockets(const Address& listen, Limits limits);
    ~WebSockets();
    WebSockets(const WebSockets&) = delete;
    WebSockets& operator=(const WebSockets&) = delete;

    std::uint16_t port() const;

    /// Returns the connection that `joined` or `left` will name.
    int connect(const WebAddress& to);

    /// Each of these does nothing for a connection that has gone.
    void send(int connection, std::string_view bytes);
    /// Once what is waiting has been sent. No more is heard of it.
    void close(int connection);
    /// What is not read holds the sender up.
    void set_reading(int connection, bool reading);

    /// Sends and receives. If it is to wait, that is for something to happen or for a twentieth of a second.
    void serve(bool wait);

    std::vector<Transport::Event> take_events();

private:
    struct Context;

    std::unique_ptr<Context> context_;
};

} // namespace tickyard::net
