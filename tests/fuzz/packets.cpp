// The target for online play. A payload is all that one side of a game says, in the clear: it is packed and sealed
// here, and said to a real host or guest. The seeds are overheard between a real host and a real guest.
#include "core/binary.h"
#include "fuzz/exercise.h"
#include "fuzz/samples.h"
#include "fuzz/target.h"
#include "net/online/guest_peer.h"
#include "net/online/host_peer.h"
#include "tickyard/core/fields.h"

#include <zstd.h>

namespace tickyard::fuzz {
namespace {

constexpr std::string_view shared_code = "open-sesame";
constexpr int most_turns = 24;
constexpr net::Seconds turn_seconds = 0.03;

struct Saying {
    /// `L` for a letter, `B` for a bulletin, `P` for a sealed piece of a letter, `J` and `X` for a connection made and
    /// lost, `W` for a long wait, and any other for bytes that are sent as they are.
    std::string kind;
    /// How many turns after the one before.
    std::uint8_t pause = 0;
    /// Of a letter, the byte of its kind.
    std::string bytes;
    Value message;

    static void fields(auto& self, auto&& field) {
        field("kind", self.kind);
        field("pause", self.pause);
        field("bytes", self.bytes);
        field("letter", self.message);
    }
};

/// A peer's transport, and whoever is at the other end of it with the code.
class Counterpart final : public net::Transport {
public:
    Counterpart(bool hosting, bool listening) : hosting_(hosting), listening_(listening) { connect(); }

    void connect(net::Seconds /*now*/) override {}
    void close(int /*peer*/) override {}
    void flush(net::Seconds /*now*/) override {}
    std::size_t overhead() const override { return 0; }
    std::vector<Event> poll(net::Seconds /*now*/) override { return std::exchange(events_, {}); }

    void send(int /*peer*/, std::string_view bytes, net::Delivery /*delivery*/) override {
        const char kind = take_number<char>(bytes);
        if (kind == 'G') {
            cipher_ = exchange_.finish(bytes.substr(greeting.size() - 1), hosting_);
        } else if (kind == 'B' && listening_) {
            const auto serial = take_number<std::uint32_t>(bytes);
            heard.push_back({"B", 0, cipher_->open(bytes, 2 * serial + 1).value()});
        } else if (kind == 'L' && listening_) {
            hear_piece(cipher_->open(bytes, 2 * pieces_heard_++).value());
        }
    }

    void say(const Saying& saying) {
        if (saying.kind == "J") {
            connect();
        } else if (saying.kind == "X") {
            events_.push_back({Event::Kind::left, connection_, saying.bytes});
        } else if (saying.kind == "L" && cipher_) {
            const std::string plain = saying.bytes + encode_value(saying.message);
            std::string packed(ZSTD_compressBound(plain.size()), '\0');
            packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 1));
            put('L' + cipher_->seal('\0' + packed, 2 * pieces_said_++));
        } else if (saying.kind == "P" && cipher_) {
            put('L' + cipher_->seal(saying.bytes, 2 * pieces_said_++));
        } else if (saying.kind == "B" && cipher_) {
            std::string bytes = "B";
            append_number(bytes, ++bulletins_said_);
            put(bytes + cipher_->seal(saying.bytes, 2 * bulletins_said_ + 1));
        } else if (saying.kind != "W") {
            put(saying.bytes);
        }
    }

    /// If it is listening.
    std::vector<Saying> heard;

private:
    static constexpr std::string_view greeting{"GTICKYARD\2\0\0\0", 13};

    void put(std::string bytes) { events_.push_back({Event::Kind::message, connection_, std::move(bytes)}); }

    void connect() {
        events_.push_back({Event::Kind::joined, ++connection_});
        pieces_said_ = 0;
        put(std::string(greeting).append(exchange_.share()));
    }

    void hear_piece(const std::string& piece) {
        packed_.append(piece, 1);
        if (piece.front() == 0) {
            const net::ReliableMessage message = net::decode_message(std::exchange(packed_, {}), 1 << 24);
            heard.push_back({"L", 0, std::string(1, static_cast<char>(message.index())),
                             std::visit([](const auto& each) { return to_value(each); }, message)});
        }
    }

    bool hosting_;
    bool listening_;
    net::KeyExchange exchange_{shared_code};
    std::optional<net::Cipher> cipher_;
    std::vector<Event> events_;
    int connection_ = 0;
    std::string packed_;
    std::uint64_t pieces_heard_ = 0;
    std::uint64_t pieces_said_ = 0;
    std::uint32_t bulletins_said_ = 0;
};

/// The bits of a choice are which side listens, whether the host starts alone, and the game.
class Listener {
public:
    Listener(std::size_t choice, bool overheard) : loaded_(sample_game(choice / 4 % starter_count)) {
        const bool hosting = choice % 2 == 0;
        auto transport = std::make_unique<Counterpart>(!hosting, overheard);
        other = transport.get();
        const bool has_room = loaded_.content->info().player_limit > 1;
        net::PeerOptions options{std::string(shared_code), {"1.0", loaded_.identity}, hosting || has_room ? 1 : 0, 0};
        const Setup setup{.players = has_room ? 2 : 1};
        if (hosting) {
            const net::HostStart opening{setup, loaded_.content->start(setup), false, choice / 2 % 2 == 0 ? 2 : 1};
            peer = std::make_unique<net::HostPeer>(std::move(transport), loaded_, options, opening, one_thread());
        } else {
            peer = std::make_unique<net::GuestPeer>(std::move(transport), loaded_, options, "the host", one_thread());
        }
        turn();
    }

    void turn(net::Seconds seconds = turn_seconds) {
        peer->update(now_ += seconds, [this](int /*frame*/) {
            return std::vector(peer->seats().size(), Input{.left = {50, 20}, .look = {3, 0}, .pointer = Pointer{8, 8}});
        });
        peer->take_events();
        peer->take_notices();
    }

    std::unique_ptr<net::Peer> peer;
    Counterpart* other = nullptr;

private:
    const LoadedGame& loaded_;
    net::Seconds now_ = 1000;
};

/// A bulletin with other input than its sender played, which ends in a desync.
std::string with_other_input(const std::string& bytes) {
    constexpr std::size_t clocks = 4;
    net::InputPacket packet = net::decode_packet(std::string_view(bytes).substr(clocks));
    for (net::InputPacket::Seat& seat : packet.seats) {
        std::ranges::fill(seat.inputs, Input{.buttons = {1}, .left = {-90, 0}, .commands = {"hint"}});
    }
    return bytes.substr(0, clocks) + net::encode_packet(packet);
}

void overhear(std::size_t choice, bool spoilt, std::vector<std::string>& seeds) {
    std::array sides{Listener(choice, true), Listener(choice + 1, true)};
    std::array<std::vector<Saying>, 2> told;
    std::array<int, 2> last_turn{};
    for (int turn = 0; turn < most_turns; ++turn) {
        for (std::size_t side = 0; side < 2; ++side) {
            for (Saying& saying : std::exchange(sides[1 - side].other->heard, {})) {
                saying.pause = static_cast<std::uint8_t>(turn - std::exchange(last_turn[side], turn));
                saying.bytes =
                    spoilt && side == 0 && saying.kind == "B" ? with_other_input(saying.bytes) : saying.bytes;
                sides[side].other->say(told[side].emplace_back(saying));
            }
        }
        if (turn == most_turns - 10) {
            sides[choice / 2 % 2].peer->leave();
        }
        for (Listener& side : sides) {
            side.turn();
        }
    }
    for (std::size_t side = 0; side < 2; ++side) {
        seeds.push_back(input_of(choice + side, encode_value(to_value(told[side]))));
        // The same again on a new connection, after a wait.
        std::vector<Saying> twice(told[side].begin(), told[side].begin() + std::ssize(told[side]) / 2);
        twice.insert(twice.end(), {{"X", 0, "gone"}, {"W"}, {"J"}, {"P", 1, "\1"}});
        twice.insert(twice.end(), told[side].begin(), told[side].end());
        seeds.push_back(input_of(choice + side, encode_value(to_value(twice))));
    }
}

std::vector<std::string> packets_seeds(int /*ticks*/) {
    std::vector<std::string> seeds;
    for (std::size_t choice = 0; choice < 4 * starter_count; choice += 2) {
        overhear(choice, false, seeds);
        overhear(choice, true, seeds);
    }
    return seeds;
}

bool run_packets(std::size_t choice, std::string_view payload) {
    std::vector<Saying> sayings;
    try {
        read_into(sayings, decode_value(payload));
    } catch (const Error&) {
        sayings = {{"", 0, std::string(payload)}};
    }
    Listener listener(choice, false);
    int turns = 0;
    for (const Saying& saying : sayings) {
        for (int pause = 0; pause < saying.pause % 4 && turns++ < most_turns; ++pause) {
            listener.turn();
        }
        listener.other->say(saying);
        if (saying.kind == "W" && turns++ < most_turns) {
            listener.turn(net::Peer::silence_timeout / 2);
        }
    }
    listener.turn();
    return listener.peer->rollback() != nullptr;
}

} // namespace

const Target packets_target{"packets", Form::value, packets_seeds, run_packets};

} // namespace tickyard::fuzz
