#include "net/online/guest_peer.h"

#include "core/binary.h"
#include "core/overloaded.h"
#include "core/text.h"
#include "tickyard/core/fields.h"
#include "timeline/save.h"

#include <fmt/core.h>

namespace tickyard::net {
namespace {

constexpr std::size_t longest_save = std::size_t{64} << 20;
constexpr Seconds between_calls = 0.25;

/// How much of the host's input is taken ahead of the game, while catching up.
constexpr int most_in_hand = 2000;

} // namespace

GuestPeer::GuestPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options,
                     std::string host_name, JobPool& jobs)
    : Peer(std::move(transport), std::move(loaded), std::move(options), false, jobs), host_name_(std::move(host_name)) {
}

void GuestPeer::end(std::optional<Error> trouble) {
    if (phase_ != Phase::leaving && phase_ != Phase::over) {
        trouble_ = std::move(trouble);
    }
    phase_ = Phase::over;
}

void GuestPeer::lose_connection() {
    if (visit_ && visit_->evidence) {
        news_.emplace_back(desync_between(*visit_->evidence, {}));
        end(std::nullopt);
    } else if (phase_ == Phase::playing) {
        say("The connection is lost. Trying to get back in", true);
        phase_ = Phase::rejoining;
    } else if (phase_ == Phase::lobby) {
        phase_ = Phase::calling;
    } else if (phase_ == Phase::leaving) {
        end(std::nullopt);
    }
    visit_.reset();
    dial_at_ = now_ + between_calls;
}

void GuestPeer::hear(const Transport::Event& event) {
    // A new connection has no game yet, so the old one must be seen off first.
    if (event.kind == Transport::Event::Kind::joined && visit_) {
        lose_connection();
        dial_at_.reset();
    }
    if (phase_ == Phase::over) {
        return;
    }
    if (event.kind == Transport::Event::Kind::joined) {
        visit_.emplace(Visit{Line(*transport_, event.peer, false, options_.code, figures_.traffic, now_)});
        visit_->line.allow_letters_of(longest_save);
        visit_->line.post(letter::Hello{options_.credentials, options_.players, match_, seats_});
    } else if (event.kind == Transport::Event::Kind::left) {
        refusal_ = printable(event.bytes);
        lose_connection();
    } else if (visit_) {
        try {
            const Line::Arrival arrival = visit_->line.receive(event.bytes, now_);
            if (const auto* letter = std::get_if<Letter>(&arrival)) {
                read(*visit_, *letter);
            } else if (const auto* bulletin = std::get_if<Bulletin>(&arrival)) {
                read(*visit_, *bulletin);
            } else if (std::holds_alternative<Line::WrongCode>(arrival)) {
                end(Error("the host says that the code is wrong",
                          "ask for the one in its lobby, and give it as --code"));
            }
        } catch (const Error& error) {
            end(Error(fmt::format("cannot play with {}: {}", host_name_, printable(error.what()))));
        }
    }
}

void GuestPeer::take_roster(Visit& visit, const letter::Roster& roster) {
    const auto seats = std::ssize(roster.machines);
    ByteReader::require(seats >= 1 && seats <= most_players && (!rollback_ || seats == setup_.players) &&
                        std::ranges::count(roster.machines, roster.yours) == options_.players);
    const std::vector<int> had = seats_;
    const bool was_admitted = std::exchange(visit.admitted, true);
    adopt(roster);
    ByteReader::require(!was_admitted || seats_ == had);
    if (!was_admitted) {
        say(fmt::format("Joined as {}", players_in(seats_)));
        phase_ = phase_ == Phase::calling ? Phase::lobby : phase_;
    }
}

void GuestPeer::enter(Visit& visit, const letter::Welcome& welcome) {
    check_setup(welcome.setup);
    ByteReader::require(
        visit.admitted && !visit.has_game && welcome.frame >= 0 && welcome.frame < last_frame &&
        welcome.setup.players == std::ssize(roster_.machines) && !welcome.setup.fly &&
        (!rollback_ || (to_value(welcome.setup) == to_value(setup_) && welcome.frame >= rollback_->inputs().first())));
    const bool from_save = !welcome.state.is_null();
    ByteReader::require(from_save || welcome.frame == 0);
    std::shared_ptr<const Game> game =
        from_save ? loaded_.content->restore(welcome.setup, welcome.state) : loaded_.content->start(welcome.setup);
    if (game->hash() != welcome.hash) {
        throw Error(fmt::format("its state on frame {} has another hash here", welcome.frame));
    }
    match_ = welcome.match;
    setup_ = welcome.setup;
    visit.has_game = true;
    visit.handover = welcome.seated ? std::optional(welcome.frame) : std::nullopt;
    visit.host_has.assign(static_cast<std::size_t>(setup_.players), welcome.frame);
    visit.host_frame = visit.agreed = welcome.frame;
    visit.host_frame_at = now_;
    begin(std::move(game), welcome.frame, welcome.chain, from_save || rollback_);
}

void GuestPeer::see_host_off(Visit& visit, const letter::Farewell& farewell) {
    if (!farewell.reason.empty()) {
        end(Error(printable(farewell.reason), printable(farewell.hint)));
        return;
    }
    read(visit, decode_bulletin(farewell.bulletin));
    if (phase_ == Phase::playing) {
        settle();
        while (rollback_->frame() < std::min({rollback_->inputs().known(), visit.host_frame + 1, stop_}) &&
               rollback_->advance()) {
        }
        settle();
    }
    host_has_left_ = phase_ != Phase::leaving && (!rollback_ || rollback_->confirmed() < stop_);
    end(std::nullopt);
}

void GuestPeer::read(Visit& visit, const Letter& letter) {
    if (phase_ == Phase::leaving && !std::holds_alternative<letter::Farewell>(letter)) {
        return;
    }
    std::visit(Overloaded{
                   [&](const letter::Roster& roster) { take_roster(visit, roster); },
                   [&](const letter::Welcome& welcome) { enter(visit, welcome); },
                   [&](const letter::Handover& handover) {
                       ByteReader::require(visit.has_game && !visit.handover);
                       visit.handover = handover.frame;
                   },
                   [&](const letter::Suspicion& suspicion) {
                       const auto frame = visit.has_game ? first_differing(*rollback_, suspicion) : std::nullopt;
                       ByteReader::require(frame && !visit.evidence);
                       visit.evidence = Witness(*rollback_, loaded_.identity, setup_).evidence(frame.value_or(0));
                       visit.line.post(*visit.evidence);
                       visit.has_game = false;
                       phase_ = Phase::rejoining;
                   },
                   [&](const letter::Evidence& theirs) {
                       ByteReader::require(visit.evidence.has_value());
                       news_.emplace_back(desync_between(visit.evidence.value_or(theirs), theirs));
                       end(std::nullopt);
                   },
                   [&](const letter::Farewell& farewell) { see_host_off(visit, farewell); },
                   [](const auto& /*a guest's*/) { ByteReader::require(false); },
               },
               letter);
}

void GuestPeer::read(Visit& visit, const Bulletin& bulletin) {
    if (!visit.has_game || bulletin.seats.empty()) {
        return;
    }
    InputLog& log = rollback_->inputs();
    ByteReader::require(std::ssize(bulletin.seats) == log.seats());
    for (int seat = 0; seat < log.seats(); ++seat) {
        const auto index = static_cast<std::size_t>(seat);
        const bool own = visit.handover && std::ranges::count(seats_, seat) > 0;
        add_news(log, seat, bulletin.seats[index], own ? *visit.handover : rollback_->frame() + most_in_hand);
        visit.host_has[index] = std::max(visit.host_has[index], bulletin.seats[index].has);
    }
    visit.knows_time = true;
    visit.host_frame = bulletin.frame;
    visit.host_frame_at = now_;
    visit.agreed = std::max(visit.agreed, std::min(bulletin.confirmed, rollback_->confirmed()));
}

/// Ticks by which this game is ahead of where the host's is thought to be.
double GuestPeer::lead(const Visit& visit) const {
    const Seconds since = std::min(now_ - visit.host_frame_at, 0.25) + std::min(visit.line.ping(), 1.0) / 2;
    return rollback_->frame() + owed() - (visit.host_frame + since * rollback_->game()->rate());
}

double GuestPeer::pace() const {
    // A small lead is made up too gently to notice, which also evens out the line's jitter.
    const double ticks = visit_ ? lead(*visit_) : 0;
    const double beyond = ticks - std::clamp(ticks, -4.0, 4.0);
    return std::clamp(1 - 0.02 * ticks - 0.15 * beyond, 0.5, 8.0);
}

int GuestPeer::settled() const {
    return visit_ ? std::ranges::min(visit_->host_has) : 0;
}

void GuestPeer::give_up() {
    if (!roster_.machines.empty()) {
        end(Error("the host has left, or the connection to it is lost" + (refusal_.empty() ? "" : ": " + refusal_),
                  "if its game goes on, the same command joins again"));
    } else if (!refusal_.empty()) {
        end(Error(fmt::format("cannot join at {}: {}", host_name_, refusal_)));
    } else {
        end(Error(
            "there is no answer from " + host_name_,
            "is the game being hosted there? To be reached from other machines, a host needs --listen or --relay"));
    }
}

void GuestPeer::attend() {
    if (visit_ && now_ - visit_->line.heard_at() > longest_silence && phase_ != Phase::over) {
        transport_->close(visit_->line.peer());
        lose_connection();
    }
    if (phase_ == Phase::over || phase_ == Phase::leaving) {
        return;
    }
    trying_since_ = visit_ && visit_->admitted ? visit_->line.heard_at() : trying_since_.value_or(now_);
    if (!visit_ && now_ - *trying_since_ > patience) {
        give_up();
    } else if (dial_at_ && now_ >= *dial_at_) {
        dial_at_.reset();
        transport_->dial(now_);
    }
    if (visit_ && visit_->has_game && visit_->knows_time && !visit_->handover && !visit_->said_ready &&
        !seats_.empty() && lead(*visit_) > -Rollback::most_guesses) {
        visit_->line.post(letter::Ready{});
        visit_->said_ready = true;
    }
}

void GuestPeer::give_input(const LocalInput::Source& source) {
    InputLog& log = rollback_->inputs();
    const auto is_ours = [&](int seat) { return visit_ && log.end(seat) >= visit_->handover.value_or(last_frame); };
    if (std::ranges::all_of(seats_, is_ours)) {
        local_input_.give(log, seats_, rollback_->frame(), source);
    }
}

Bulletin GuestPeer::bulletin(const Visit& visit) const {
    if (!visit.has_game) {
        return {};
    }
    std::vector<int> from(visit.host_has.size(), last_frame);
    for (const int seat : visit.handover ? seats_ : std::vector<int>()) {
        from[static_cast<std::size_t>(seat)] = visit.host_has[static_cast<std::size_t>(seat)];
    }
    return {rollback_->frame(), rollback_->confirmed(), rollback_->chain_before(rollback_->confirmed()),
            news_in(rollback_->inputs(), from)};
}

void GuestPeer::say_farewell() {
    if (visit_) {
        visit_->line.post(letter::Farewell{.bulletin = encode_bulletin(bulletin(*visit_))});
    } else {
        end(std::nullopt);
    }
}

void GuestPeer::speak() {
    if (!visit_) {
        return;
    }
    if (phase_ == Phase::over) {
        transport_->close(visit_->line.peer());
        return;
    }
    visit_->line.flush(now_);
    const int news = visit_->has_game && !seats_.empty() ? rollback_->inputs().end(seats_.front()) : 0;
    if (visit_->line.is_due(now_, options_.players, news != visit_->told)) {
        visit_->line.send(bulletin(*visit_), now_);
        visit_->told = news;
    }
    figures_.ping = visit_->line.ping();
    if (visit_->has_game) {
        rollback_->forget_before(visit_->agreed);
    }
}

} // namespace tickyard::net
