#include "net/online/line.h"

#include "core/binary.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

constexpr std::string_view magic = "TICKYARD";
constexpr std::uint32_t protocol = 1;
constexpr std::size_t piece_bytes = 4000;
constexpr Seconds heartbeat = 0.05;

/// Letters and bulletins share a key, so one takes the even numbers and the other the odd.
std::uint64_t number_of_bulletin(std::uint64_t serial) {
    return 2 * serial + 1;
}

std::uint16_t milliseconds_of(Seconds time) {
    return static_cast<std::uint16_t>(static_cast<std::int64_t>(time * 1000));
}

} // namespace

Line::Line(Transport& transport, int peer, bool hosting, std::string_view code, Traffic& traffic, Seconds now)
    : transport_(transport), peer_(peer), hosting_(hosting), traffic_(traffic), exchange_(code), heard_at_(now) {
    if (!hosting) {
        greet();
    }
}

void Line::put(char kind, std::string_view bytes, Delivery delivery) {
    transport_.send(peer_, kind + std::string(bytes), delivery);
    const std::size_t size = 1 + bytes.size() + transport_.overhead();
    traffic_.sent += static_cast<std::int64_t>(size);
    (delivery == Delivery::quick ? bulletin_bytes_ : letter_bytes_).spend(static_cast<double>(size));
}

void Line::greet() {
    std::string bytes(magic);
    append_number(bytes, protocol);
    put('G', bytes.append(exchange_.share()), Delivery::reliable);
}

void Line::hear_greeting(std::string_view bytes) {
    ByteReader::require(!cipher_ && bytes.starts_with(magic));
    ByteReader reader(bytes.substr(magic.size()));
    if (hosting_) {
        greet();
    }
    if (const auto theirs = reader.number<std::uint32_t>(); theirs != protocol) {
        throw Error(fmt::format("its version differs: it speaks protocol {}, and this Tickyard {}", theirs, protocol));
    }
    cipher_ = exchange_.finish(reader.rest(), hosting_);
    ByteReader::require(cipher_.has_value());
}

Line::Arrival Line::hear_piece(std::string_view bytes, Seconds now) {
    const std::optional<std::string> piece = cipher_ ? cipher_->open(bytes, 2 * pieces_heard_) : std::nullopt;
    if (!piece && hosting_ && pieces_heard_ == 0) {
        put('W', "", Delivery::reliable);
        return WrongCode{};
    }
    ByteReader::require(piece && !piece->empty() && inbox_.size() + piece->size() <= longest_letter_);
    ++pieces_heard_;
    heard_at_ = now;
    inbox_.append(*piece, 1);
    return piece->front() != 0 ? Arrival() : decode_letter(std::exchange(inbox_, {}), longest_letter_);
}

Line::Arrival Line::hear_bulletin(std::string_view bytes, Seconds now) {
    // Anyone on the way can forge a datagram or send one again, so neither is held against the other side.
    if (!cipher_ || bytes.size() < sizeof(std::uint32_t)) {
        return {};
    }
    const auto serial = take_number<std::uint32_t>(bytes);
    const std::optional<std::string> plain =
        serial > latest_bulletin_ ? cipher_->open(bytes, number_of_bulletin(serial)) : std::nullopt;
    if (!plain) {
        return {};
    }
    latest_bulletin_ = serial;
    heard_at_ = now;
    ByteReader reader(*plain);
    their_lead_ = static_cast<std::uint16_t>(reader.number<std::uint16_t>() - milliseconds_of(now));
    // Our own clock as the other side last saw it, run on for as long as it held that.
    if (const auto echo = reader.number<std::uint16_t>(); echo != 0) {
        const Seconds trip = std::max<int>(static_cast<std::int16_t>(milliseconds_of(now) - echo), 0) / 1000.0;
        ping_ += (trip - ping_) * (ping_ == 0 ? 1 : 0.1);
    }
    return decode_bulletin(reader.rest());
}

Line::Arrival Line::receive(std::string_view bytes, Seconds now) {
    traffic_.received += static_cast<std::int64_t>(bytes.size() + transport_.overhead());
    const char kind = bytes.empty() ? '\0' : take_number<char>(bytes);
    if (kind == 'B') {
        return hear_bulletin(bytes, now);
    }
    if (kind == 'L') {
        return hear_piece(bytes, now);
    }
    if (kind == 'W' && !hosting_ && pieces_heard_ == 0) {
        return WrongCode{};
    }
    ByteReader::require(kind == 'G');
    hear_greeting(bytes);
    return {};
}

void Line::post(const Letter& letter) {
    const std::string bytes = encode_letter(letter);
    for (std::size_t at = 0; at < bytes.size(); at += piece_bytes) {
        outbox_.push_back(static_cast<char>(at + piece_bytes < bytes.size()) + bytes.substr(at, piece_bytes));
    }
}

void Line::flush(Seconds now) {
    for (; cipher_ && !outbox_.empty() && letter_bytes_.has_some(now); outbox_.pop_front()) {
        put('L', cipher_->seal(outbox_.front(), 2 * pieces_sent_++), Delivery::reliable);
    }
}

bool Line::is_due(Seconds now, int players_carried, bool has_news) {
    bulletin_bytes_.set_rate(bytes_a_player * std::max(players_carried, 1));
    // Nothing sealed goes to a guest that has not shown its code, since it could test guesses against that.
    return pieces_heard_ > 0 && bulletin_bytes_.has_some(now) && (has_news || now - sent_at_ >= heartbeat);
}

void Line::send(const Bulletin& bulletin, Seconds now) {
    if (!cipher_) {
        return;
    }
    std::string plain;
    append_number(plain, milliseconds_of(now));
    append_number(plain, static_cast<std::uint16_t>(their_lead_ ? milliseconds_of(now) + *their_lead_ : 0));
    std::string bytes;
    append_number(bytes, static_cast<std::uint32_t>(++bulletins_sent_));
    bytes += cipher_->seal(plain + encode_bulletin(bulletin), number_of_bulletin(bulletins_sent_));
    put('B', bytes, Delivery::quick);
    sent_at_ = now;
}

} // namespace tickyard::net
