// Binary WebSocket messages, by libwebsockets or by the browser. A browser can only make connections.
#pragma once

#include "net/transport/transport.h"

#include <filesystem>

namespace tickyard::net {

/// Any number of connections, taken or made. Their numbers count up. For one thread at a time.
class WebSockets {
public:
    struct Limits {
        int connections = 1;
        /// A longer message closes its connection.
        std::size_t message_bytes = 0;
        /// A connection is also closed if more than this is waiting to be sent.
        std::size_t waiting_bytes = 0;
    };

    /// What a server answers to a plain request, as from a browser or a load balancer.
    struct FrontPage {
        std::string text;
        /// An HTML file that is served at `/` in place of the text, if it is not empty.
        std::filesystem::path file;
    };

    /// A client, which makes connections.
    explicit WebSockets(Limits limits);
    /// A server. Port 0 picks a free port. Throws an Error if it cannot listen there.
    WebSockets(const Address& listen, Limits limits, FrontPage front_page);
    ~WebSockets();
    WebSockets(const WebSockets&) = delete;
    WebSockets& operator=(const WebSockets&) = delete;

    std::uint16_t port() const;

    /// Returns the connection that `joined` or `left` will name.
    int connect(const WebAddress& to);

    /// Each of these does nothing for a connection that has gone.
    void send(int connection, std::string_view bytes);
    /// Closes it once the waiting messages have been sent. No more events follow.
    void close(int connection);
    /// Not reading a connection makes its sender wait.
    void set_reading(int connection, bool reading);

    /// Sends and receives. If it is to wait, that is for something to happen or for a twentieth of a second.
    void serve(bool wait);

    std::vector<Transport::Event> take_events();

private:
    struct Context;

    std::unique_ptr<Context> context_;
};

} // namespace tickyard::net
