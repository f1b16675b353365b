// One encrypted connection between the host and a guest. The first byte of each message gives its kind:
//
//     G   in the clear, the first from each side: "TICKYARD", the protocol's number, and a share of the key
//     W   in the clear, from the host: the guest's first message did not decrypt, so its code is wrong
//     L   encrypted: whether more follows, and a fragment of a `ReliableMessage`
//     B   a serial number, and encrypted: two clocks for the round trip, and an `InputPacket`
#pragma once

#include "net/online/crypto.h"
#include "net/online/input_packet.h"
#include "net/online/reliable_message.h"
#include "net/transport/transport.h"

namespace tickyard::net {

/// Bytes, headers included.
struct Traffic {
    std::int64_t sent = 0;
    std::int64_t received = 0;
};

class Connection {
public:
    /// Bytes a second of input packets for each player whose input they carry: 56 kbit/s. Past that they are sent less
    /// often.
    static constexpr double bytes_a_player = 7000;

    struct WrongCode {};
    using Received = std::variant<std::monostate, ReliableMessage, InputPacket, WrongCode>;

    Connection(Transport& transport, int peer, bool hosting, std::string_view code, Traffic& traffic, Seconds now);

    int peer() const { return peer_; }

    /// Throws an Error if the other side has broken the protocol, or has another version of it.
    Received receive(std::string_view bytes, Seconds now);

    /// Until this is called, only short reliable messages are accepted.
    void set_message_limit(std::size_t bytes) { longest_message_ = bytes; }

    void send_reliable(const ReliableMessage& message);

    /// Whether to send an input packet now. With nothing new to say it is due less often.
    bool is_due(Seconds now, int players_carried, bool has_new_input);
    void send(const InputPacket& packet, Seconds now);

    /// Sends the messages that are waiting, at a pace that leaves room for input packets.
    void flush(Seconds now);

    /// When the last authenticated message arrived.
    Seconds last_received_at() const { return last_received_at_; }

    /// The round trip, smoothed. 0 until it is known.
    Seconds ping() const { return ping_; }

private:
    void put(char kind, std::string_view bytes, Delivery delivery);
    void send_handshake();
    void receive_handshake(std::string_view bytes);
    Received receive_fragment(std::string_view bytes, Seconds now);
    Received receive_packet(std::string_view bytes, Seconds now);

    Transport& transport_;
    int peer_;
    bool hosting_;
    Traffic& traffic_;
    KeyExchange exchange_;
    std::optional<Cipher> cipher_;
    Seconds last_received_at_;

    std::deque<std::string> outbox_;
    TokenBucket message_bytes_{200'000, 16'000};
    std::uint64_t fragments_sent_ = 0;
    std::uint64_t fragments_received_ = 0;
    std::string inbox_;
    std::size_t longest_message_ = std::size_t{256} << 10;

    TokenBucket packet_bytes_{bytes_a_player, 500};
    std::uint64_t packets_sent_ = 0;
    std::uint64_t latest_packet_ = 0;
    Seconds sent_at_ = -1;
    /// How far the other side's clock, as its last input packet gave it, is ahead of ours.
    std::optional<std::uint16_t> their_clock_offset_;
    Seconds ping_ = 0;
};

} // namespace tickyard::net
