#include "net/online/connection.h"

#include "core/binary.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

constexpr std::string_view magic = "TICKYARD";
constexpr std::uint32_t protocol = 2;
constexpr std::size_t fragment_bytes = 4000;
constexpr Seconds heartbeat = 0.05;

/// Reliable messages and input packets share a key, so the former take the even nonces and the latter the odd.
std::uint64_t nonce_of_packet(std::uint64_t serial) {
    return 2 * serial + 1;
}

std::uint16_t milliseconds_of(Seconds time) {
    return static_cast<std::uint16_t>(static_cast<std::int64_t>(time * 1000));
}

} // namespace

Connection::Connection(Transport& transport, int peer, bool hosting, std::string_view code, Traffic& traffic,
                       Seconds now)
    : transport_(transport), peer_(peer), hosting_(hosting), traffic_(traffic), exchange_(code),
      last_received_at_(now) {
    if (!hosting) {
        send_handshake();
    }
}

void Connection::put(char kind, std::string_view bytes, Delivery delivery) {
    transport_.send(peer_, kind + std::string(bytes), delivery);
    const std::size_t size = 1 + bytes.size() + transport_.overhead();
    traffic_.sent += static_cast<std::int64_t>(size);
    (delivery == Delivery::unreliable ? packet_bytes_ : message_bytes_).spend(static_cast<double>(size));
}

void Connection::send_handshake() {
    std::string bytes(magic);
    append_number(bytes, protocol);
    put('G', bytes.append(exchange_.share()), Delivery::reliable);
}

void Connection::receive_handshake(std::string_view bytes) {
    ByteReader::require(!cipher_ && bytes.starts_with(magic));
    ByteReader reader(bytes.substr(magic.size()));
    if (hosting_) {
        send_handshake();
    }
    if (const auto theirs = reader.number<std::uint32_t>(); theirs != protocol) {
        throw Error(fmt::format("its version differs: it speaks protocol {}, and this Tickyard {}", theirs, protocol));
    }
    cipher_ = exchange_.finish(reader.rest(), hosting_);
    ByteReader::require(cipher_.has_value());
}

Connection::Received Connection::receive_fragment(std::string_view bytes, Seconds now) {
    const std::optional<std::string> fragment = cipher_ ? cipher_->open(bytes, 2 * fragments_received_) : std::nullopt;
    if (!fragment && hosting_ && fragments_received_ == 0) {
        put('W', "", Delivery::reliable);
        return WrongCode{};
    }
    ByteReader::require(fragment && !fragment->empty() && inbox_.size() + fragment->size() <= longest_message_);
    ++fragments_received_;
    last_received_at_ = now;
    inbox_.append(*fragment, 1);
    return fragment->front() != 0 ? Received() : decode_message(std::exchange(inbox_, {}), longest_message_);
}

Connection::Received Connection::receive_packet(std::string_view bytes, Seconds now) {
    // Anyone on the way can forge a datagram or send one again, so neither is held against the other side.
    if (!cipher_ || bytes.size() < sizeof(std::uint32_t)) {
        return {};
    }
    const auto serial = take_number<std::uint32_t>(bytes);
    const std::optional<std::string> plain =
        serial > latest_packet_ ? cipher_->open(bytes, nonce_of_packet(serial)) : std::nullopt;
    if (!plain) {
        return {};
    }
    latest_packet_ = serial;
    last_received_at_ = now;
    ByteReader reader(*plain);
    their_clock_offset_ = static_cast<std::uint16_t>(reader.number<std::uint16_t>() - milliseconds_of(now));
    // The echo is our own clock as the other side last saw it, plus the time that it has held it.
    if (const auto echo = reader.number<std::uint16_t>(); echo != 0) {
        const Seconds trip = std::max<int>(static_cast<std::int16_t>(milliseconds_of(now) - echo), 0) / 1000.0;
        ping_ += (trip - ping_) * (ping_ == 0 ? 1 : 0.1);
    }
    return decode_packet(reader.rest());
}

Connection::Received Connection::receive(std::string_view bytes, Seconds now) {
    traffic_.received += static_cast<std::int64_t>(bytes.size() + transport_.overhead());
    const char kind = bytes.empty() ? '\0' : take_number<char>(bytes);
    if (kind == 'B') {
        return receive_packet(bytes, now);
    }
    if (kind == 'L') {
        return receive_fragment(bytes, now);
    }
    if (kind == 'W' && !hosting_ && fragments_received_ == 0) {
        return WrongCode{};
    }
    ByteReader::require(kind == 'G');
    receive_handshake(bytes);
    return {};
}

void Connection::send_reliable(const ReliableMessage& message) {
    const std::string bytes = encode_message(message);
    for (std::size_t at = 0; at < bytes.size(); at += fragment_bytes) {
        outbox_.push_back(static_cast<char>(at + fragment_bytes < bytes.size()) + bytes.substr(at, fragment_bytes));
    }
}

void Connection::flush(Seconds now) {
    for (; cipher_ && !outbox_.empty() && message_bytes_.has_tokens(now); outbox_.pop_front()) {
        put('L', cipher_->seal(outbox_.front(), 2 * fragments_sent_++), Delivery::reliable);
    }
}

bool Connection::is_due(Seconds now, int players_carried, bool has_new_input) {
    packet_bytes_.set_rate(bytes_a_player * std::max(players_carried, 1));
    // Nothing sealed goes to a guest that has not shown its code, since it could test guesses against that.
    return fragments_received_ > 0 && packet_bytes_.has_tokens(now) && (has_new_input || now - sent_at_ >= heartbeat);
}

void Connection::send(const InputPacket& packet, Seconds now) {
    if (!cipher_) {
        return;
    }
    std::string plain;
    append_number(plain, milliseconds_of(now));
    append_number(plain,
                  static_cast<std::uint16_t>(their_clock_offset_ ? milliseconds_of(now) + *their_clock_offset_ : 0));
    std::string bytes;
    append_number(bytes, static_cast<std::uint32_t>(++packets_sent_));
    bytes += cipher_->seal(plain + encode_packet(packet), nonce_of_packet(packets_sent_));
    put('B', bytes, Delivery::unreliable);
    sent_at_ = now;
}

} // namespace tickyard::net
