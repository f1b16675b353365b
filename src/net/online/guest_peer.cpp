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
constexpr Seconds retry_interval = 0.25;

/// How much of the host's input is taken ahead of the game, while catching up.
constexpr int most_buffered = 2000;

} // namespace

GuestPeer::GuestPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options,
                     std::string host_name, JobPool& jobs)
    : Peer(std::move(transport), std::move(loaded), std::move(options), false, jobs), host_name_(std::move(host_name)) {
}

void GuestPeer::end(std::optional<Error> failure) {
    if (phase_ != Phase::leaving && phase_ != Phase::over) {
        failure_ = std::move(failure);
    }
    phase_ = Phase::over;
}

void GuestPeer::lose_connection() {
    if (session_ && session_->desync_report) {
        events_.emplace_back(desync_between(*session_->desync_report, {}));
        end(std::nullopt);
    } else if (phase_ == Phase::playing) {
        notify("The connection is lost. Trying to get back in", true);
        phase_ = Phase::rejoining;
    } else if (phase_ == Phase::lobby) {
        phase_ = Phase::connecting;
    } else if (phase_ == Phase::leaving) {
        end(std::nullopt);
    }
    session_.reset();
    connect_at_ = now_ + retry_interval;
}

void GuestPeer::on_event(const Transport::Event& event) {
    // A new connection has no game yet, so the old session must end first.
    if (event.kind == Transport::Event::Kind::joined && session_) {
        lose_connection();
        connect_at_.reset();
    }
    if (phase_ == Phase::over) {
        return;
    }
    if (event.kind == Transport::Event::Kind::joined) {
        session_.emplace(Session{Connection(*transport_, event.peer, false, options_.code, stats_.traffic, now_)});
        session_->connection.set_message_limit(longest_save);
        session_->connection.send_reliable(message::Hello{options_.compatibility, options_.players, match_, seats_});
    } else if (event.kind == Transport::Event::Kind::left) {
        refusal_ = printable(event.bytes);
        lose_connection();
    } else if (session_) {
        try {
            const Connection::Received received = session_->connection.receive(event.bytes, now_);
            if (const auto* message = std::get_if<ReliableMessage>(&received)) {
                read(*session_, *message);
            } else if (const auto* packet = std::get_if<InputPacket>(&received)) {
                read(*session_, *packet);
            } else if (std::holds_alternative<Connection::WrongCode>(received)) {
                end(Error("the host says that the code is wrong",
                          "ask for the one in its lobby, and give it as --code"));
            }
        } catch (const Error& error) {
            end(Error(fmt::format("cannot play with {}: {}", host_name_, printable(error.what()))));
        }
    }
}

void GuestPeer::take_roster(Session& session, const message::Roster& roster) {
    const auto seats = std::ssize(roster.machines);
    ByteReader::require(seats >= 1 && seats <= most_players && (!rollback_ || seats == setup_.players) &&
                        std::ranges::count(roster.machines, roster.yours) == options_.players);
    const std::vector<int> had = seats_;
    const bool was_admitted = std::exchange(session.admitted, true);
    set_roster(roster);
    ByteReader::require(!was_admitted || seats_ == had);
    if (!was_admitted) {
        notify(fmt::format("Joined as {}", players_in(seats_)));
        phase_ = phase_ == Phase::connecting ? Phase::lobby : phase_;
    }
}

void GuestPeer::enter(Session& session, const message::Welcome& welcome) {
    check_setup(welcome.setup);
    ByteReader::require(
        session.admitted && !session.has_game && welcome.frame >= 0 && welcome.frame < last_frame &&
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
    session.has_game = true;
    session.handover = welcome.seated ? std::optional(welcome.frame) : std::nullopt;
    session.host_has.assign(static_cast<std::size_t>(setup_.players), welcome.frame);
    session.host_frame = session.agreed = welcome.frame;
    session.host_frame_at = now_;
    begin(std::move(game), welcome.frame, welcome.chain, from_save || rollback_);
}

void GuestPeer::on_disconnect(Session& session, const message::Disconnect& disconnect) {
    if (!disconnect.reason.empty()) {
        end(Error(printable(disconnect.reason), printable(disconnect.hint)));
        return;
    }
    read(session, decode_packet(disconnect.packet));
    if (phase_ == Phase::playing) {
        settle();
        while (rollback_->frame() < std::min({rollback_->inputs().known(), session.host_frame + 1, stop_}) &&
               rollback_->advance()) {
        }
        settle();
    }
    host_has_left_ = phase_ != Phase::leaving && (!rollback_ || rollback_->confirmed() < stop_);
    end(std::nullopt);
}

void GuestPeer::read(Session& session, const ReliableMessage& message) {
    if (phase_ == Phase::leaving && !std::holds_alternative<message::Disconnect>(message)) {
        return;
    }
    std::visit(Overloaded{
                   [&](const message::Roster& roster) { take_roster(session, roster); },
                   [&](const message::Welcome& welcome) { enter(session, welcome); },
                   [&](const message::Handover& handover) {
                       ByteReader::require(session.has_game && !session.handover);
                       session.handover = handover.frame;
                   },
                   [&](const message::DesyncQuery& query) {
                       const auto frame = session.has_game ? first_differing(*rollback_, query) : std::nullopt;
                       ByteReader::require(frame && !session.desync_report);
                       session.desync_report =
                           DesyncRecorder(*rollback_, loaded_.identity, setup_).desync_report(frame.value_or(0));
                       session.connection.send_reliable(*session.desync_report);
                       session.has_game = false;
                       phase_ = Phase::rejoining;
                   },
                   [&](const message::DesyncReport& theirs) {
                       ByteReader::require(session.desync_report.has_value());
                       events_.emplace_back(desync_between(session.desync_report.value_or(theirs), theirs));
                       end(std::nullopt);
                   },
                   [&](const message::Disconnect& disconnect) { on_disconnect(session, disconnect); },
                   [](const auto& /*a guest's*/) { ByteReader::require(false); },
               },
               message);
}

void GuestPeer::read(Session& session, const InputPacket& packet) {
    if (!session.has_game || packet.seats.empty()) {
        return;
    }
    InputLog& log = rollback_->inputs();
    ByteReader::require(std::ssize(packet.seats) == log.seats());
    for (int seat = 0; seat < log.seats(); ++seat) {
        const auto index = static_cast<std::size_t>(seat);
        const bool own = session.handover && std::ranges::count(seats_, seat) > 0;
        add_inputs(log, seat, packet.seats[index], own ? *session.handover : rollback_->frame() + most_buffered);
        session.host_has[index] = std::max(session.host_has[index], packet.seats[index].has);
    }
    session.knows_time = true;
    session.host_frame = packet.frame;
    session.host_frame_at = now_;
    session.agreed = std::max(session.agreed, std::min(packet.confirmed, rollback_->confirmed()));
}

/// Ticks by which this game is ahead of where the host's is thought to be.
double GuestPeer::lead(const Session& session) const {
    const Seconds since = std::min(now_ - session.host_frame_at, 0.25) + std::min(session.connection.ping(), 1.0) / 2;
    return rollback_->frame() + tick_fraction() - (session.host_frame + since * rollback_->game()->rate());
}

double GuestPeer::clock_speed() const {
    // A small lead is corrected too gently to notice, which also smooths the network's jitter.
    const double ticks = session_ ? lead(*session_) : 0;
    const double beyond = ticks - std::clamp(ticks, -4.0, 4.0);
    return std::clamp(1 - 0.02 * ticks - 0.15 * beyond, 0.5, 8.0);
}

int GuestPeer::settled() const {
    return session_ ? std::ranges::min(session_->host_has) : 0;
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

void GuestPeer::update_connections() {
    if (session_ && now_ - session_->connection.last_received_at() > silence_timeout && phase_ != Phase::over) {
        transport_->close(session_->connection.peer());
        lose_connection();
    }
    if (phase_ == Phase::over || phase_ == Phase::leaving) {
        return;
    }
    trying_since_ =
        session_ && session_->admitted ? session_->connection.last_received_at() : trying_since_.value_or(now_);
    if (!session_ && now_ - *trying_since_ > connect_timeout) {
        give_up();
    } else if (connect_at_ && now_ >= *connect_at_) {
        connect_at_.reset();
        transport_->connect(now_);
    }
    if (session_ && session_->has_game && session_->knows_time && !session_->handover && !session_->said_ready &&
        !seats_.empty() && lead(*session_) > -Rollback::most_predicted) {
        session_->connection.send_reliable(message::Ready{});
        session_->said_ready = true;
    }
}

void GuestPeer::add_local_input(const LocalInput::Source& source) {
    InputLog& log = rollback_->inputs();
    const auto is_ours = [&](int seat) { return session_ && log.end(seat) >= session_->handover.value_or(last_frame); };
    if (std::ranges::all_of(seats_, is_ours)) {
        local_input_.sample(log, seats_, rollback_->frame(), source);
    }
}

InputPacket GuestPeer::packet(const Session& session) const {
    if (!session.has_game) {
        return {};
    }
    std::vector<int> from(session.host_has.size(), last_frame);
    for (const int seat : session.handover ? seats_ : std::vector<int>()) {
        from[static_cast<std::size_t>(seat)] = session.host_has[static_cast<std::size_t>(seat)];
    }
    return {rollback_->frame(), rollback_->confirmed(), rollback_->chain_before(rollback_->confirmed()),
            unacknowledged_inputs(rollback_->inputs(), from)};
}

void GuestPeer::send_disconnect() {
    if (session_) {
        session_->connection.send_reliable(message::Disconnect{.packet = encode_packet(packet(*session_))});
    } else {
        end(std::nullopt);
    }
}

void GuestPeer::send_packets() {
    if (!session_) {
        return;
    }
    if (phase_ == Phase::over) {
        transport_->close(session_->connection.peer());
        return;
    }
    session_->connection.flush(now_);
    const int new_input = session_->has_game && !seats_.empty() ? rollback_->inputs().end(seats_.front()) : 0;
    if (session_->connection.is_due(now_, options_.players, new_input != session_->last_sent)) {
        session_->connection.send(packet(*session_), now_);
        session_->last_sent = new_input;
    }
    stats_.ping = session_->connection.ping();
    if (session_->has_game) {
        rollback_->forget_before(session_->agreed);
    }
}

} // namespace tickyard::net
