#include "net/online/host_peer.h"

#include "core/binary.h"
#include "core/text.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

/// How far ahead of the host's game a guest's input can honestly be.
constexpr int farthest_ahead = 2 * (Rollback::most_guesses + LocalInput::longest_delay) + 2;

/// The input since then is kept for a guest that has yet to confirm it.
constexpr int most_seconds_behind = 120;

constexpr std::size_t longest_evidence = std::size_t{16} << 20;

} // namespace

HostPeer::HostPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, Opening opening,
                   JobPool& jobs)
    : Peer(std::move(transport), std::move(loaded), std::move(options), true, jobs), opening_(std::move(opening)) {
    setup_ = opening_.setup;
    phase_ = Phase::lobby;
    post_roster();
}

void HostPeer::hear(const Transport::Event& event) {
    const auto guest = std::ranges::find(guests_, event.peer, [](const Guest& each) { return each.line.peer(); });
    if (event.kind == Transport::Event::Kind::joined) {
        if (phase_ == Phase::leaving || !wrong_codes_.has_some(now_)) {
            transport_->close(event.peer);
        } else {
            guests_.push_back({Line(*transport_, event.peer, true, options_.code, figures_.traffic, now_), now_});
        }
    } else if (guest != guests_.end() && event.kind == Transport::Event::Kind::left) {
        move_to(*guest, Guest::Stage::dismissed);
        std::erase(closed_, event.peer);
        guests_.erase(guest);
    } else if (guest != guests_.end() && guest->stage != Guest::Stage::dismissed) {
        try {
            Line::Arrival arrival = guest->line.receive(event.bytes, now_);
            if (auto* letter = std::get_if<Letter>(&arrival)) {
                read(*guest, std::move(*letter));
            } else if (const auto* bulletin = std::get_if<Bulletin>(&arrival)) {
                read(*guest, *bulletin);
            } else if (std::holds_alternative<Line::WrongCode>(arrival)) {
                wrong_codes_.spend(1);
                say("Someone tried to join with the wrong code", true);
                move_to(*guest, Guest::Stage::dismissed);
            }
        } catch (const Error& error) {
            dismiss(*guest, Error(fmt::format("the guest sent something that is not allowed: {}", error.what())));
        }
    }
}

void HostPeer::read(Guest& guest, Letter letter) {
    using Stage = Guest::Stage;
    if (auto* hello = std::get_if<letter::Hello>(&letter); hello != nullptr && guest.stage == Stage::stranger) {
        guest.hello = std::move(*hello);
        move_to(guest, Stage::applicant);
        ByteReader::require(guest.hello.players >= 0 && guest.hello.players <= most_players);
    } else if (const auto* farewell = std::get_if<letter::Farewell>(&letter)) {
        read(guest, decode_bulletin(farewell->bulletin));
        hang_up(guest);
    } else if (std::holds_alternative<letter::Ready>(letter) && guest.stage == Stage::catching_up) {
        hand_over(guest);
    } else if (const auto* theirs = std::get_if<letter::Evidence>(&letter);
               theirs != nullptr && guest.stage == Stage::suspect && guest.witness) {
        const letter::Evidence ours = guest.witness->evidence(theirs->frame);
        news_.emplace_back(desync_between(ours, *theirs));
        guest.line.post(ours);
        guest.witness.reset();
    } else {
        ByteReader::require(guest.stage == Stage::suspect);
    }
}

void HostPeer::read(Guest& guest, const Bulletin& bulletin) {
    if (!guest.has_game() || bulletin.seats.empty()) {
        return;
    }
    InputLog& log = rollback_->inputs();
    ByteReader::require(std::ssize(bulletin.seats) == log.seats() && bulletin.chain);
    for (int seat = 0; seat < log.seats(); ++seat) {
        const Bulletin::Seat& news = bulletin.seats[static_cast<std::size_t>(seat)];
        if (!news.inputs.empty() &&
            (guest.stage != Guest::Stage::playing || std::ranges::count(guest.seats, seat) == 0)) {
            throw Error("input for another's player");
        }
        for (const Input& input : news.inputs) {
            const auto is_debug = [&](const std::string& each) {
                return loaded_.content->info().is_debug_command(each);
            };
            if (std::ranges::any_of(input.commands, is_debug)) {
                throw Error("a debug command");
            }
        }
        add_news(log, seat, news, rollback_->frame() + farthest_ahead);
        int& has = guest.has[static_cast<std::size_t>(seat)];
        has = std::max(has, std::min(news.has, log.end(seat)));
    }
    if (bulletin.confirmed > log.known()) {
        throw Error("the hash of a tick that has no input yet");
    }
    if (!guest.claim && bulletin.confirmed > guest.verified) {
        guest.claim.emplace(bulletin.confirmed, bulletin.chain.value_or(0));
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
    letter::Suspicion suspicion{guest.verified};
    for (int frame = guest.verified; frame < confirmed; ++frame) {
        suspicion.hashes.push_back(rollback_->hash_after(frame));
    }
    guest.line.post(suspicion);
    guest.line.allow_letters_of(longest_evidence);
    guest.witness.emplace(*rollback_, loaded_.identity, setup_);
    move_to(guest, Guest::Stage::suspect);
}

/// Nobody may keep a connection, or hold up the game, for ever.
void HostPeer::watch(Guest& guest) {
    using Stage = Guest::Stage;
    const Seconds longest_stay =
        guest.stage == Stage::dismissed ? linger : (guest.stage == Stage::stranger ? 1 : 6) * patience;
    if (now_ - guest.line.heard_at() > longest_silence || (!guest.is_in() && now_ - guest.since > longest_stay)) {
        hang_up(guest);
    } else if (guest.stage == Stage::playing && std::min(waited(), now_ - guest.since) > patience &&
               std::ranges::find_first_of(guest.seats, late_seats()) != guest.seats.end()) {
        dismiss(guest, Error("everyone had to wait too long for the guest's input"));
    } else if (guest.has_game() &&
               (rollback_->confirmed() - guest.verified > most_seconds_behind * rollback_->game()->rate() ||
                (rollback_->confirmed() >= stop_ && now_ - reached_stop_at_ > 3 * patience))) {
        dismiss(guest, Error("the guest cannot keep up with the game"));
    }
}

void HostPeer::attend() {
    reached_stop_at_ = rollback_ && rollback_->confirmed() >= stop_ ? reached_stop_at_ : now_;
    for (Guest& guest : guests_) {
        if (guest.stage == Guest::Stage::applicant) {
            if (const std::optional<Error> refusal = consider(guest)) {
                dismiss(guest, *refusal);
            }
        } else if (guest.has_game()) {
            verify(guest);
        }
        watch(guest);
    }
    std::erase_if(guests_, [&](const Guest& guest) {
        const bool closed = std::ranges::count(closed_, guest.line.peer()) > 0;
        if (closed) {
            transport_->close(guest.line.peer());
        }
        return closed;
    });
    closed_.clear();

    const auto empty = std::ranges::count(roster_.machines, letter::Roster::nobody);
    if (phase_ == Phase::lobby && (empty == 0 || setup_.players - empty >= opening_.quorum)) {
        start();
    } else if (phase_ == Phase::leaving && guests_.empty()) {
        phase_ = Phase::over;
    }
}

void HostPeer::give_input(const LocalInput::Source& source) {
    InputLog& log = rollback_->inputs();
    local_input_.give(log, seats_, rollback_->frame(), source);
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
        // It does not end before it has heard why.
        frame = guest.has_game() || guest.witness ? std::min(frame, guest.verified) : frame;
    }
    return frame;
}

Bulletin HostPeer::bulletin_for(const Guest& guest) const {
    if (!guest.has_game()) {
        return {};
    }
    return {rollback_->frame(), agreed(), std::nullopt, news_in(rollback_->inputs(), guest.has, stop_)};
}

void HostPeer::say_farewell() {
    for (Guest& guest : guests_) {
        if (guest.stage == Guest::Stage::stranger) {
            hang_up(guest);
        } else if (guest.stage != Guest::Stage::dismissed) {
            guest.line.post(letter::Farewell{.bulletin = encode_bulletin(bulletin_for(guest))});
        }
    }
    for (Guest& guest : guests_) {
        move_to(guest, Guest::Stage::dismissed);
    }
}

void HostPeer::speak() {
    figures_.ping = 0;
    for (Guest& guest : guests_) {
        guest.line.flush(now_);
        std::int64_t news = 0;
        for (int seat = 0; guest.has_game() && seat < setup_.players; ++seat) {
            news += std::ranges::count(guest.seats, seat) == 0 ? rollback_->inputs().end(seat) : 0;
        }
        if (guest.stage != Guest::Stage::dismissed &&
            guest.line.is_due(now_, setup_.players - static_cast<int>(guest.seats.size()), news != guest.told)) {
            guest.line.send(bulletin_for(guest), now_);
            guest.told = news;
        }
        figures_.ping = std::max(figures_.ping, guest.is_in() ? guest.line.ping() : 0);
    }
    if (rollback_) {
        rollback_->forget_before(agreed());
    }
}

} // namespace tickyard::net
