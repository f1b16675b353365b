// The host's part in who is in the game: letting guests in, seating them and sending them away.
#include "net/online/host_peer.h"

#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::net {

void HostPeer::post_roster() {
    message::Roster roster{std::vector(static_cast<std::size_t>(setup_.players), message::Roster::nobody)};
    std::fill_n(roster.machines.begin(), options_.players, 0);
    for (const Guest& guest : guests_) {
        roster.spectators += guest.is_in() && guest.seats.empty() ? 1 : 0;
        for (const int seat : guest.is_in() ? guest.seats : std::vector<int>()) {
            roster.machines[static_cast<std::size_t>(seat)] = guest.machine;
        }
    }
    set_roster(roster);
    for (Guest& guest : guests_) {
        if (guest.is_in()) {
            roster.yours = guest.machine;
            guest.connection.send_reliable(roster);
        }
    }
}

void HostPeer::move_to(Guest& guest, Guest::Stage stage) {
    const bool was_in = guest.is_in();
    guest.stage = stage;
    guest.since = now_;
    if (was_in != guest.is_in() && phase_ != Phase::leaving) {
        post_roster();
    }
}

void HostPeer::dismiss(Guest& guest, const Error& why) {
    if (guest.stage != Guest::Stage::connected) {
        guest.connection.send_reliable(message::Disconnect{why.what(), why.hint()});
        notify(
            fmt::format("Sent {} away: {}", guest.is_in() ? players_in(guest.seats) : "a guest", printable(why.what())),
            true);
    }
    move_to(guest, Guest::Stage::dismissed);
}

void HostPeer::hang_up(Guest& guest) {
    move_to(guest, Guest::Stage::dismissed);
    closed_.push_back(guest.connection.peer());
}

/// Lets it in, or leaves it waiting, or says why not.
std::optional<Error> HostPeer::try_admit(Guest& guest) {
    const message::Hello& hello = guest.hello;
    if (std::optional<Error> error = mismatch(options_.compatibility, hello.compatibility)) {
        return error;
    }
    if (hello.match != 0 && hello.match != match_) {
        return Error("the host has left, and begun another game since");
    }
    std::vector<int> free;
    for (int seat = 0; seat < setup_.players; ++seat) {
        if (roster_.machines[static_cast<std::size_t>(seat)] == message::Roster::nobody) {
            free.push_back(seat);
        }
    }
    // A guest that has gone quiet may be this same one, reconnecting before its old connection timed out.
    const auto is_quiet = [&](const Guest& other) {
        return other.is_in() && !other.seats.empty() && other.connection.last_received_at() < guest.since + 0.25;
    };
    if (hello.players > 0 && (rollback_ || std::ssize(free) < hello.players) &&
        std::ranges::any_of(guests_, is_quiet)) {
        return std::nullopt;
    }
    if (std::ssize(free) < hello.players) {
        return Error(free.empty() ? "the game is full"
                                  : fmt::format("the game has only {} free", counted(std::ssize(free), "seat")),
                     "--spectate watches it");
    }
    if (hello.players == 0 && roster_.spectators >= most_spectators) {
        return Error(fmt::format("the game has its {} spectators already", most_spectators));
    }
    std::ranges::stable_partition(free, [&](int seat) { return std::ranges::count(hello.seats, seat) > 0; });
    guest.seats.assign(free.begin(), free.begin() + hello.players);
    guest.machine = ++machines_;
    move_to(guest, Guest::Stage::in_lobby);
    if (rollback_) {
        welcome(guest, make_welcome());
    }
    return std::nullopt;
}

message::Welcome HostPeer::make_welcome() const {
    const int frame = rollback_->confirmed();
    const Game& game = *rollback_->before(frame);
    return {match_,      setup_,
            frame,       frame > 0 || initial_.from_save ? game.save() : Value(),
            game.hash(), rollback_->chain_before(frame)};
}

void HostPeer::welcome(Guest& guest, const message::Welcome& message) {
    guest.connection.send_reliable(message);
    guest.has.assign(static_cast<std::size_t>(setup_.players), message.frame);
    guest.verified = message.frame;
    move_to(guest, message.seated ? Guest::Stage::playing : Guest::Stage::catching_up);
}

void HostPeer::hand_over(Guest& guest) {
    // The frame is far enough ahead for this message and the first input to arrive before anyone waits for them.
    const double trip = std::min(guest.connection.ping(), 0.5) * rollback_->game()->rate();
    int frame = rollback_->frame() + local_input_.delay() + 1 + static_cast<int>(trip);
    InputLog& log = rollback_->inputs();
    for (const int seat : guest.seats) {
        frame = std::max(frame, log.end(seat));
    }
    for (const int seat : guest.seats) {
        log.fill(seat, frame, {.present = false});
    }
    guest.connection.send_reliable(message::Handover{frame});
    move_to(guest, Guest::Stage::playing);
}

void HostPeer::start() {
    begin(std::move(initial_.game), 0, 0, initial_.from_save);
    message::Welcome message = make_welcome();
    message.seated = true;
    for (Guest& guest : guests_) {
        if (guest.is_in()) {
            welcome(guest, message);
        }
    }
}

} // namespace tickyard::net
