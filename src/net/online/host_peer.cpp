#include "net/online/host_peer.h"

#include "core/binary.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

/// How far ahead of the host's game a guest's input can honestly be.
constexpr int farthest_ahead = 2 * (Rollback::most_predicted + LocalInput::longest_delay) + 2;

/// How far a guest's confirmations may lag. The host keeps all input since then.
constexpr int most_seconds_behind = 120;

constexpr std::size_t longest_desync_report = std::size_t{16} << 20;

} // namespace

HostPeer::HostPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, HostStart initial,
                   JobPool& jobs)
    : Peer(std::move(transport), std::move(loaded), std::move(options), true, jobs), initial_(std::move(initial)) {
    setup_ = initial_.setup;
    phase_ = Phase::lobby;
    post_roster();
}

void HostPeer::on_event(const Transport::Event& event) {
    const auto guest = std::ranges::find(guests_, event.peer, [](const Guest& each) { return each.connection.peer(); });
    if (event.kind == Transport::Event::Kind::joined) {
        if (phase_ == Phase::leaving || !wrong_codes_.has_tokens(now_)) {
            transport_->close(event.peer);
        } else {
            guests_.push_back({Connection(*transport_, event.peer, true, options_.code, stats_.traffic, now_), now_});
        }
    } else if (guest != guests_.end() && event.kind == Transport::Event::Kind::left) {
        move_to(*guest, Guest::Stage::dismissed);
        std::erase(closed_, event.peer);
        guests_.erase(guest);
    } else if (guest != guests_.end() && guest->stage != Guest::Stage::dismissed) {
        try {
            Connection::Received received = guest->connection.receive(event.bytes, now_);
            if (auto* message = std::get_if<ReliableMessage>(&received)) {
                read(*guest, std::move(*message));
            } else if (const auto* packet = std::get_if<InputPacket>(&received)) {
                read(*guest, *packet);
            } else if (std::holds_alternative<Connection::WrongCode>(received)) {
                wrong_codes_.spend(1);
                notify("Someone tried to join with the wrong code", true);
                move_to(*guest, Guest::Stage::dismissed);
            }
        } catch (const Error& error) {
            dismiss(*guest, Error(fmt::format("the guest sent something that is not allowed: {}", error.what())));
        }
    }
}

void HostPeer::read(Guest& guest, ReliableMessage message) {
    using Stage = Guest::Stage;
    if (auto* hello = std::get_if<message::Hello>(&message); hello != nullptr && guest.stage == Stage::connected) {
        guest.hello = std::move(*hello);
        move_to(guest, Stage::awaiting_seat);
        ByteReader::require(guest.hello.players >= 0 && guest.hello.players <= most_players);
    } else if (const auto* disconnect = std::get_if<message::Disconnect>(&message)) {
        read(guest, decode_packet(disconnect->packet));
        hang_up(guest);
    } else if (std::holds_alternative<message::Ready>(message) && guest.stage == Stage::catching_up) {
        hand_over(guest);
    } else if (const auto* theirs = std::get_if<message::DesyncReport>(&message);
               theirs != nullptr && guest.stage == Stage::desynced && guest.recorder) {
        const message::DesyncReport ours = guest.recorder->desync_report(theirs->frame);
        events_.emplace_back(desync_between(ours, *theirs));
        guest.connection.send_reliable(ours);
        guest.recorder.reset();
    } else {
        ByteReader::require(guest.stage == Stage::desynced);
    }
}

void HostPeer::read(Guest& guest, const InputPacket& packet) {
    if (!guest.has_game() || packet.seats.empty()) {
        return;
    }
    InputLog& log = rollback_->inputs();
    ByteReader::require(std::ssize(packet.seats) == log.seats() && packet.chain);
    for (int seat = 0; seat < log.seats(); ++seat) {
        const InputPacket::Seat& new_input = packet.seats[static_cast<std::size_t>(seat)];
        if (!new_input.inputs.empty() &&
            (guest.stage != Guest::Stage::playing || std::ranges::count(guest.seats, seat) == 0)) {
            throw Error("input for another's player");
        }
        for (const Input& input : new_input.inputs) {
            const auto is_debug = [&](const std::string& each) {
                return loaded_.content->info().is_debug_command(each);
            };
            if (std::ranges::any_of(input.commands, is_debug)) {
                throw Error("a debug command");
            }
        }
        add_inputs(log, seat, new_input, rollback_->frame() + farthest_ahead);
        int& has = guest.has[static_cast<std::size_t>(seat)];
        has = std::max(has, std::min(new_input.has, log.end(seat)));
    }
    if (packet.confirmed > log.known()) {
        throw Error("the hash of a tick that has no input yet");
    }
    if (!guest.claim && packet.confirmed > guest.verified) {
        guest.claim.emplace(packet.confirmed, packet.chain.value_or(0));
    }
}

void HostPeer::verify(Guest& guest) {
    if (!guest.claim || guest.claim->first > rollback_->confirmed()) {
        return;
    }
    const auto [confirmed, chain] = *std::exchange(guest.claim, std::nullopt);
    if (chain == rollback_->chain_before(confirmed)) {
        guest.verified = confirmed;
        return;
    }
    message::DesyncQuery query{guest.verified};
    for (int frame = guest.verified; frame < confirmed; ++frame) {
        query.hashes.push_back(rollback_->hash_after(frame));
    }
    guest.connection.send_reliable(query);
    guest.connection.set_message_limit(longest_desync_report);
    guest.recorder.emplace(*rollback_, loaded_.identity, setup_);
    move_to(guest, Guest::Stage::desynced);
}

/// Nobody may keep a connection, or hold up the game, for ever.
void HostPeer::check_timeouts(Guest& guest) {
    using Stage = Guest::Stage;
    const Seconds longest_stay =
        guest.stage == Stage::dismissed ? linger : (guest.stage == Stage::connected ? 1 : 6) * connect_timeout;
    if (now_ - guest.connection.last_received_at() > silence_timeout ||
        (!guest.is_in() && now_ - guest.since > longest_stay)) {
        hang_up(guest);
    } else if (guest.stage == Stage::playing && std::min(waited(), now_ - guest.since) > connect_timeout &&
               std::ranges::find_first_of(guest.seats, late_seats()) != guest.seats.end()) {
        dismiss(guest, Error("everyone had to wait too long for the guest's input"));
    } else if (guest.has_game() &&
               (rollback_->confirmed() - guest.verified > most_seconds_behind * rollback_->game()->rate() ||
                (rollback_->confirmed() >= stop_ && now_ - reached_stop_at_ > 3 * connect_timeout))) {
        dismiss(guest, Error("the guest cannot keep up with the game"));
    }
}

void HostPeer::update_connections() {
    reached_stop_at_ = rollback_ && rollback_->confirmed() >= stop_ ? reached_stop_at_ : now_;
    for (Guest& guest : guests_) {
        if (guest.stage == Guest::Stage::awaiting_seat) {
            if (const std::optional<Error> refusal = try_admit(guest)) {
                dismiss(guest, *refusal);
            }
        } else if (guest.has_game()) {
            verify(guest);
        }
        check_timeouts(guest);
    }
    std::erase_if(guests_, [&](const Guest& guest) {
        const bool closed = std::ranges::count(closed_, guest.connection.peer()) > 0;
        if (closed) {
            transport_->close(guest.connection.peer());
        }
        return closed;
    });
    closed_.clear();

    const auto empty = std::ranges::count(roster_.machines, message::Roster::nobody);
    if (phase_ == Phase::lobby && (empty == 0 || setup_.players - empty >= initial_.quorum)) {
        start();
    } else if (phase_ == Phase::leaving && guests_.empty()) {
        phase_ = Phase::over;
    }
}

void HostPeer::add_local_input(const LocalInput::Source& source) {
    InputLog& log = rollback_->inputs();
    local_input_.sample(log, seats_, rollback_->frame(), source);
    for (int seat = options_.players; seat < log.seats(); ++seat) {
        const auto plays_it = [seat](const Guest& guest) {
            return guest.stage == Guest::Stage::playing && std::ranges::count(guest.seats, seat) > 0;
        };
        if (std::ranges::none_of(guests_, plays_it)) {
            log.fill(seat, rollback_->frame() + local_input_.delay() + 1, {.present = false});
        }
    }
}

int HostPeer::agreed() const {
    int frame = rollback_->confirmed();
    for (const Guest& guest : guests_) {
        // A desynced guest counts too, so that the game does not end before its report arrives.
        frame = guest.has_game() || guest.recorder ? std::min(frame, guest.verified) : frame;
    }
    return frame;
}

InputPacket HostPeer::packet_for(const Guest& guest) const {
    if (!guest.has_game()) {
        return {};
    }
    return {rollback_->frame(), agreed(), std::nullopt, unacknowledged_inputs(rollback_->inputs(), guest.has, stop_)};
}

void HostPeer::send_disconnect() {
    for (Guest& guest : guests_) {
        if (guest.stage == Guest::Stage::connected) {
            hang_up(guest);
        } else if (guest.stage != Guest::Stage::dismissed) {
            guest.connection.send_reliable(message::Disconnect{.packet = encode_packet(packet_for(guest))});
        }
    }
    for (Guest& guest : guests_) {
        move_to(guest, Guest::Stage::dismissed);
    }
}

void HostPeer::send_packets() {
    stats_.ping = 0;
    for (Guest& guest : guests_) {
        guest.connection.flush(now_);
        std::int64_t new_input = 0;
        for (int seat = 0; guest.has_game() && seat < setup_.players; ++seat) {
            new_input += std::ranges::count(guest.seats, seat) == 0 ? rollback_->inputs().end(seat) : 0;
        }
        if (guest.stage != Guest::Stage::dismissed &&
            guest.connection.is_due(now_, setup_.players - static_cast<int>(guest.seats.size()),
                                    new_input != guest.last_sent)) {
            guest.connection.send(packet_for(guest), now_);
            guest.last_sent = new_input;
        }
        stats_.ping = std::max(stats_.ping, guest.is_in() ? guest.connection.ping() : 0);
    }
    if (rollback_) {
        rollback_->forget_before(agreed());
    }
}

} // namespace tickyard::net
