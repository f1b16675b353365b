// One connection between the host and a guest. Each message starts with a letter for its kind:
//
//     G   in the clear, the first from each side: "TICKYARD", the protocol's number, and a share of the key
//     W   in the clear, from the host: the guest's first letter could not be opened, so its code is wrong
//     L   sealed: whether more follows, and a piece of a `Letter`
//     B   a serial number, and sealed: two clocks for the round trip, and a `Bulletin`
#pragma once

#include "net/online/bulletin.h"
#include "net/online/letter.h"
#include "net/online/secrecy.h"
#include "net/transport/transport.h"

namespace tickyard::net {

/// Bytes, headers included.
struct Traffic {
    std::int64_t sent = 0;
    std::int64_t received = 0;
};

class Line {
public:
    /// Bytes a second of bulletins for each player whose input they carry: 56 kbit/s. Past that they are sent less
    /// often.
    static constexpr double bytes_a_player = 7000;

    struct WrongCode {};
    using Arrival = std::variant<std::monostate, Letter, Bulletin, WrongCode>;

    Line(Transport& transport, int peer, bool hosting, std::string_view code, Traffic& traffic, Seconds now);

    int peer() const { return peer_; }

    /// Throws an Error if the other side has broken the protocol, or has another version of it.
    Arrival receive(std::string_view bytes, Seconds now);

    /// Until this is raised, only a short letter is taken.
    void allow_letters_of(std::size_t bytes) { longest_letter_ = bytes; }

    void post(const Letter& letter);

    /// Whether to send a bulletin now. With nothing new to say it is due less often.
    bool is_due(Seconds now, int players_carried, bool has_news);
    void send(const Bulletin& bulletin, Seconds now);

    /// Sends the letters that are waiting, at a pace that leaves room for bulletins.
    void flush(Seconds now);

    /// When the other side last sent anything that only it could have.
    Seconds heard_at() const { return heard_at_; }

    /// The round trip, smoothed. 0 until it is known.
    Seconds ping() const { return ping_; }

private:
    void put(char kind, std::string_view bytes, Delivery delivery);
    void greet();
    void hear_greeting(std::string_view bytes);
    Arrival hear_piece(std::string_view bytes, Seconds now);
    Arrival hear_bulletin(std::string_view bytes, Seconds now);

    Transport& transport_;
    int peer_;
    bool hosting_;
    Traffic& traffic_;
    KeyExchange exchange_;
    std::optional<Cipher> cipher_;
    Seconds heard_at_;

    std::deque<std::string> outbox_;
    Allowance letter_bytes_{200'000, 16'000};
    std::uint64_t pieces_sent_ = 0;
    std::uint64_t pieces_heard_ = 0;
    std::string inbox_;
    std::size_t longest_letter_ = std::size_t{256} << 10;

    Allowance bulletin_bytes_{bytes_a_player, 500};
    std::uint64_t bulletins_sent_ = 0;
    std::uint64_t latest_bulletin_ = 0;
    Seconds sent_at_ = -1;
    /// How far the other side's clock, as its last bulletin gave it, is ahead of ours.
    std::optional<std::uint16_t> their_lead_;
    Seconds ping_ = 0;
};

} // namespace tickyard::net
