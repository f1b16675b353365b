#include "net/transport/udp.h"

#include <optional>

namespace tickyard::net {
namespace {

/// Silence is judged above this layer, and sooner.
constexpr Socket::Limits udp_limits{.peers = 48, .message_bytes = Transport::longest_message, .silence_ms = 20'000};

/// ENet doubles its wait between tries, which would be slow to find a host that starts late.
constexpr Seconds longest_attempt = 1.5;

class UdpTransport final : public Transport {
public:
    UdpTransport(std::unique_ptr<Socket> socket, Address host) : socket_(std::move(socket)), host_(std::move(host)) {}

    void connect(Seconds now) override { ringing_ = {socket_->connect(host_), now}; }
    void send(int peer, std::string_view bytes, Delivery delivery) override { socket_->send(peer, bytes, delivery); }
    void close(int peer) override { socket_->close(peer); }
    void flush(Seconds /*now*/) override { socket_->flush(); }

    std::size_t overhead() const override {
        constexpr std::size_t ip = 20;
        constexpr std::size_t udp = 8;
        constexpr std::size_t enet = 12;
        return ip + udp + enet;
    }

    std::vector<Event> poll(Seconds now) override {
        std::vector<Event> events;
        socket_->poll({}, [&](const Socket::Event& event) {
            events.push_back({event.kind, event.peer, std::string(event.bytes)});
            ringing_.reset();
        });
        if (ringing_ && now - ringing_->since > longest_attempt) {
            close(ringing_->peer);
            events.push_back({Event::Kind::left, ringing_->peer});
            ringing_.reset();
        }
        return events;
    }

private:
    struct Attempt {
        int peer;
        Seconds since;
    };

    std::unique_ptr<Socket> socket_;
    Address host_;
    std::optional<Attempt> ringing_;
};

} // namespace

std::unique_ptr<Transport> listen_on_udp(Address& address) {
    auto socket = std::make_unique<Socket>(address, udp_limits);
    address.port = socket->port();
    return std::make_unique<UdpTransport>(std::move(socket), address);
}

std::unique_ptr<Transport> connect_by_udp(const Address& host) {
    Socket::Limits limits = udp_limits;
    limits.peers = 1;
    return std::make_unique<UdpTransport>(std::make_unique<Socket>(limits), host);
}

} // namespace tickyard::net
