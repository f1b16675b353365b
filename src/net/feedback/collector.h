#pragma once

#include "net/feedback/inbox.h"
#include "net/relay/web_sockets.h"

namespace tickyard::net {

/// The server of `tickyard collect`. It serves one page, and hands the parcels that it is sent to an inbox.
class Collector {
public:
    /// With an empty `page` it serves none. Throws an Error if it cannot listen there.
    Collector(const Address& listen, const std::filesystem::path& page, Inbox& inbox, double bytes_a_second);

    std::uint16_t port() const { return sockets_.port(); }

    /// Waits a moment for something to happen. Returns why it has refused parcels since the last call.
    std::vector<std::string> serve();

private:
    struct Sender {
        TokenBucket bytes;
        Seconds heard_at = 0;
    };

    WebSockets sockets_;
    Inbox& inbox_;
    double bytes_a_second_;
    std::map<int, Sender> senders_;
};

} // namespace tickyard::net
