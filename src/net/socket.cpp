#include "net/socket.h"

#include "tickyard/core/error.h"

#include <enet/enet.h>
#include <fmt/core.h>

#include <span>
#include <system_error>

namespace tickyard::net {
namespace {

/// So that one machine cannot take every place. Loopback is the operator's own, and has no such limit.
constexpr std::size_t most_from_one_address = 64;

ENetAddress resolved(const Address& address) {
    ENetAddress result{0, address.port};
    if (enet_address_set_host(&result, address.host.c_str()) != 0) {
        throw Error(fmt::format("there is no IPv4 host called '{}'", address.host));
    }
    return result;
}

bool is_loopback(const ENetAddress& address) {
    return ENET_NET_TO_HOST_32(address.host) >> 24 == 127;
}

} // namespace

struct Socket::Host {
    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> enet{nullptr, enet_host_destroy};
    enet_uint32 silence_ms;

    Host(const ENetAddress* listen, Limits limits) : silence_ms(limits.silence_ms) {
        static const bool ready = enet_initialize() == 0;
        enet.reset(ready ? enet_host_create(listen, static_cast<std::size_t>(limits.peers), 1, 0, 0) : nullptr);
        if (!enet) {
            throw Error(std::generic_category().message(errno));
        }
        enet->maximumPacketSize = limits.message_bytes;
        enet->maximumWaitingData = 256 * limits.message_bytes;
        if (listen != nullptr && !is_loopback(*listen)) {
            enet->duplicatePeers = most_from_one_address;
        }
        // Room for what a crowd sends between two polls. The system may give less.
        enet_socket_set_option(enet->socket, ENET_SOCKOPT_RCVBUF, 4 << 20);
    }

    std::span<ENetPeer> peers() const { return {enet->peers, enet->peerCount}; }
};

Socket::Socket(Limits limits) : host_(std::make_unique<Host>(nullptr, limits)) {}

Socket::Socket(const Address& listen, Limits limits) {
    const ENetAddress address = resolved(listen);
    try {
        host_ = std::make_unique<Host>(&address, limits);
    } catch (const Error& error) {
        throw Error(fmt::format("cannot listen on {}: {}", text_of(listen), error.what()));
    }
}

Socket::~Socket() {
    flush();
    for (ENetPeer& peer : host_->peers()) {
        enet_peer_disconnect_now(&peer, 0);
    }
}

std::uint16_t Socket::port() const {
    return host_->enet->address.port;
}

int Socket::connect(const Address& address) {
    const ENetAddress target = resolved(address);
    const ENetPeer* peer = enet_host_connect(host_->enet.get(), &target, 1, 0);
    if (peer == nullptr) {
        throw Error("there is no room for another connection");
    }
    return peer->incomingPeerID;
}

void Socket::send(int peer, std::string_view bytes, Delivery delivery) {
    ENetPacket* packet =
        enet_packet_create(bytes.data(), bytes.size(),
                           delivery == Delivery::reliable ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet != nullptr && enet_peer_send(&host_->peers()[static_cast<std::size_t>(peer)], 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

void Socket::flush() {
    enet_host_flush(host_->enet.get());
}

void Socket::close(int peer) {
    enet_peer_disconnect_now(&host_->peers()[static_cast<std::size_t>(peer)], 0);
}

void Socket::poll(std::chrono::milliseconds patience, FunctionRef<void(const Event&)> handle) {
    ENetHost* enet = host_->enet.get();
    ENetEvent event{};
    // An error is no reason to stop: anyone can cause one, with a datagram that is too long.
    for (int status = enet_host_service(enet, &event, static_cast<enet_uint32>(patience.count())); status > 0;
         status = enet_host_check_events(enet, &event)) {
        const int peer = event.peer->incomingPeerID;
        if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet, enet_packet_destroy);
            handle({Event::Kind::message, peer, {reinterpret_cast<const char*>(packet->data), packet->dataLength}});
        } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
            enet_peer_timeout(event.peer, 0, host_->silence_ms / 2, host_->silence_ms);
            // ENet would otherwise drop quick messages by itself whenever the round trip wavers.
            event.peer->packetThrottleDeceleration = 0;
            handle({Event::Kind::joined, peer});
        } else {
            handle({Event::Kind::left, peer});
        }
    }
}

} // namespace tickyard::net
