#include "net/online/peer.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

/// The limit for one update, so that a machine that is catching up still answers the others.
constexpr double most_ticks_at_once = 16;

std::vector<int> seats_of(const message::Roster& roster, int machine) {
    std::vector<int> seats;
    for (std::size_t seat = 0; seat < roster.machines.size(); ++seat) {
        if (roster.machines[seat] == machine) {
            seats.push_back(static_cast<int>(seat));
        }
    }
    return seats;
}

} // namespace

std::string players_in(std::span<const int> seats) {
    std::string text = seats.empty() ? "a spectator" : (seats.size() == 1 ? "player" : "players");
    for (std::size_t index = 0; index < seats.size(); ++index) {
        text += fmt::format("{} {}", index == 0 ? "" : (index + 1 < seats.size() ? "," : " and"), seats[index] + 1);
    }
    return text;
}

Peer::Peer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, bool hosting, JobPool& jobs)
    : transport_(std::move(transport)), loaded_(std::move(loaded)), options_(std::move(options)), jobs_(jobs),
      local_input_(*loaded_.content, hosting, options_.input_delay) {}

void Peer::begin(std::shared_ptr<const Game> game, int frame, Hash chain, bool from_save) {
    if (from_save) {
        events_.emplace_back(StateLoaded{frame, game});
    }
    rollback_.emplace(std::move(game), frame, setup_.players, chain, jobs_);
    phase_ = Phase::playing;
    accumulator_ = 0;
}

void Peer::set_roster(message::Roster roster) {
    const message::Roster old = std::exchange(roster_, std::move(roster));
    seats_ = seats_of(roster_, roster_.yours);
    if (old.machines.size() != roster_.machines.size() || old.yours != roster_.yours) {
        return;
    }
    for (std::size_t seat = 0; seat < old.machines.size(); ++seat) {
        if (old.machines[seat] != roster_.machines[seat]) {
            notify(fmt::format("Player {} has {}", seat + 1,
                               roster_.machines[seat] == message::Roster::nobody ? "left" : "joined"));
        }
    }
    if (old.spectators != roster_.spectators) {
        notify(old.spectators < roster_.spectators ? "A spectator has joined" : "A spectator has left");
    }
}

std::vector<int> Peer::late_seats() const {
    std::vector<int> late;
    for (int seat = 0; rollback_ && seat < setup_.players; ++seat) {
        if (rollback_->frame() - rollback_->inputs().end(seat) >= Rollback::most_predicted) {
            late.push_back(seat);
        }
    }
    return late;
}

void Peer::resimulate() {
    if (const int depth = rollback_->resimulate(); depth > 0) {
        ++stats_.rollbacks;
        stats_.depth = depth;
    }
}

void Peer::settle() {
    resimulate();
    for (PlayedTick& tick : failed_ ? std::vector<PlayedTick>() : rollback_->confirm(std::min(settled(), stop_))) {
        failed_ = tick.failure.has_value();
        events_.emplace_back(std::move(tick));
    }
}

void Peer::run_ticks(Seconds passed, const LocalInput::Source& source) {
    accumulator_ = std::min(accumulator_ + passed * rollback_->game()->rate() * clock_speed(), most_ticks_at_once);
    for (; accumulator_ >= 1 && rollback_->frame() < stop_; accumulator_ -= 1) {
        add_local_input(source);
        resimulate();
        if (!rollback_->advance()) {
            waiting_since_ = waiting_since_.value_or(now_);
            accumulator_ = 1;
            break;
        }
        waiting_since_.reset();
    }
    settle();
    sounds_ = rollback_->take_sounds();
    for (std::string& refusal : local_input_.take_refusals()) {
        notify(std::move(refusal), true);
    }
}

void Peer::leave() {
    if (phase_ != Phase::leaving && phase_ != Phase::over) {
        phase_ = Phase::leaving;
        left_at_ = now_;
        send_disconnect();
    }
}

void Peer::update(Seconds now, const LocalInput::Source& source) {
    const Seconds passed = now - std::exchange(now_, now);
    const bool was_playing = phase_ == Phase::playing;
    sounds_.clear();
    if (phase_ == Phase::over) {
        return;
    }
    for (const Transport::Event& event : transport_->poll(now)) {
        on_event(event);
    }
    if (std::exchange(fault_, transport_->fault()) != transport_->fault()) {
        notify(fault_.empty() ? "Guests can reach the game again" : fault_, !fault_.empty());
    }
    update_connections();
    if (was_playing && phase_ == Phase::playing) {
        run_ticks(passed, source);
        if (failed_ || agreed() >= stop_) {
            leave();
        }
    }
    send_packets();
    transport_->flush(now);
    if (phase_ == Phase::leaving && now - left_at_ > linger) {
        phase_ = Phase::over;
    }
}

} // namespace tickyard::net
