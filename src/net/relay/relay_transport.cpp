#include "net/relay/relay_transport.h"

#include "core/platform.h"
#include "core/text.h"
#include "net/online/crypto.h"
#include "net/relay/relay_message.h"

#include <fmt/core.h>

#include <set>
#include <thread>

namespace tickyard::net {
namespace {

/// The time between a host's keep-alives, and between its attempts to reopen its room.
constexpr Seconds keep_alive_interval = 2;

class RelayTransport final : public Transport {
public:
    RelayTransport(WebAddress relay, std::string_view code, bool hosting)
        : relay_(std::move(relay)), room_(relay_room_of(code)), hosting_(hosting) {}

    void wait_for_room() {
        constexpr Seconds patience = 10;
        const Seconds start = steady_seconds();
        for (connect(start); !in_room_; serve(steady_seconds())) {
            if (!refusal_.empty() || steady_seconds() - start > patience) {
                throw Error(fmt::format("cannot host at {}: {}", text_of(relay_.address), why_not()));
            }
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    void connect(Seconds now) override {
        connection_ = sockets_.connect(relay_);
        signed_at_ = now;
        refusal_.clear();
    }

    void send(int peer, std::string_view bytes, Delivery /*all are reliable*/) override {
        tell({RelayMessage::Kind::data, peer, bytes});
    }

    void close(int peer) override {
        peers_.erase(peer);
        if (hosting_) {
            tell({RelayMessage::Kind::left, peer});
        } else {
            sockets_.close(std::exchange(connection_, 0));
        }
    }

    std::vector<Event> poll(Seconds now) override {
        serve(now);
        return std::exchange(events_, {});
    }

    void flush(Seconds /*now*/) override { sockets_.serve(false); }

    std::string fault() const override {
        if (!hosting_ || in_room_) {
            return {};
        }
        return had_room_ ? "The connection to the relay is lost. Trying again"
               : lost_   ? fmt::format("Cannot host at {}: {}. Trying again", text_of(relay_.address), *lost_)
                         : "";
    }

    std::size_t overhead() const override {
        constexpr std::size_t ip = 20;
        constexpr std::size_t tcp = 32;
        constexpr std::size_t web_socket = 8;
        constexpr std::size_t tls = 22;
        return ip + tcp + web_socket + RelayMessage::head_bytes + (relay_.secure ? tls : 0);
    }

private:
    void tell(const RelayMessage& message) { sockets_.send(connection_, message.encoded()); }

    std::string why_not() const {
        return !refusal_.empty() ? refusal_
                                 : "the relay does not answer" + (failure_.empty() ? "" : " (" + failure_ + ")");
    }

    void serve(Seconds now) {
        if (hosting_ && now - signed_at_ > keep_alive_interval) {
            signed_at_ = now;
            connection_ != 0 ? tell({RelayMessage::Kind::alive}) : connect(now);
        }
        sockets_.serve(false);
        for (const Event& event : sockets_.take_events()) {
            if (event.peer != connection_) {
                continue;
            }
            if (event.kind == Event::Kind::joined) {
                tell({hosting_ ? RelayMessage::Kind::host : RelayMessage::Kind::join, 0, room_});
            } else if (event.kind == Event::Kind::left) {
                lose_relay(event.bytes);
            } else if (const std::optional<RelayMessage> message = RelayMessage::decoded(event.bytes)) {
                receive(*message);
            }
        }
    }

    void lose_relay(std::string_view failure) {
        connection_ = 0;
        in_room_ = false;
        failure_ = printable(failure);
        if (failure_.starts_with("mbedtls") || failure_.find("cert") != std::string::npos) {
            refusal_ =
                "TLS failed. Its certificate must be for that name, and from an authority that this system trusts";
        }
        lost_ = why_not();
        // A guest's call ends in `left` even if it was never answered.
        for (const int peer : hosting_ ? peers_ : std::set{0}) {
            events_.push_back({Event::Kind::left, peer, why_not()});
        }
        peers_.clear();
    }

    void receive(const RelayMessage& message) {
        using Kind = RelayMessage::Kind;
        constexpr std::size_t most_peers = 48;
        const int peer = hosting_ ? message.guest & 0x3fffffff : 0;
        in_room_ = in_room_ || message.kind == Kind::accepted;
        had_room_ = had_room_ || in_room_;
        if (message.kind == Kind::refused) {
            refusal_ = printable(message.rest);
        } else if (message.kind == (hosting_ ? Kind::came : Kind::accepted) && peers_.size() < most_peers &&
                   peers_.insert(peer).second) {
            events_.push_back({Event::Kind::joined, peer});
        } else if (message.kind == Kind::left && hosting_ && peers_.erase(peer) > 0) {
            events_.push_back({Event::Kind::left, peer});
        } else if (message.kind == Kind::data && peers_.contains(peer)) {
            events_.push_back({Event::Kind::message, peer, std::string(message.rest)});
        }
    }

    WebAddress relay_;
    std::string room_;
    bool hosting_;
    WebSockets sockets_{{.connections = 4, .message_bytes = RelayMessage::most_bytes, .waiting_bytes = 4'000'000}};
    /// 0 for none.
    int connection_ = 0;
    bool in_room_ = false;
    bool had_room_ = false;
    std::set<int> peers_;
    std::vector<Event> events_;
    Seconds signed_at_ = 0;
    /// The relay's reason for refusing.
    std::string refusal_;
    std::string failure_;
    /// Why the last connection ended.
    std::optional<std::string> lost_;
};

} // namespace

std::unique_ptr<Transport> host_through_relay(const WebAddress& relay, std::string_view code) {
    auto transport = std::make_unique<RelayTransport>(relay, code, true);
    if constexpr (in_browser) {
        transport->connect(steady_seconds());
    } else {
        transport->wait_for_room();
    }
    return transport;
}

std::unique_ptr<Transport> connect_through_relay(const WebAddress& relay, std::string_view code) {
    return std::make_unique<RelayTransport>(relay, code, false);
}

} // namespace tickyard::net
