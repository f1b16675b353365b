#pragma once

#include "net/online/peer.h"

namespace tickyard::net {

class GuestPeer final : public Peer {
public:
    /// `host_name` is for messages.
    GuestPeer(std::unique_ptr<Transport> transport, LoadedGame loaded, PeerOptions options, std::string host_name,
              JobPool& jobs);

    bool is_host() const override { return false; }

private:
    /// What lasts as long as one connection does.
    struct Session {
        Connection connection;
        bool admitted = false;
        bool has_game = false;
        bool said_ready = false;
        /// The first frame that we give input for.
        std::optional<int> handover;
        /// For each seat, the first frame that the host has no input for.
        std::vector<int> host_has;
        /// Whether the next two are from an input packet, and not from a welcome that may have been long on its way.
        bool knows_time = false;
        int host_frame = 0;
        Seconds host_frame_at = 0;
        int agreed = 0;
        int last_sent = 0;
        /// Ours, once there has been a desync.
        std::optional<message::DesyncReport> desync_report;
    };

    void on_event(const Transport::Event& event) override;
    void update_connections() override;
    void add_local_input(const LocalInput::Source& source) override;
    double clock_speed() const override;
    int settled() const override;
    int agreed() const override { return session_ ? session_->agreed : 0; }
    void send_disconnect() override;
    void send_packets() override;

    void read(Session& session, const ReliableMessage& message);
    void read(Session& session, const InputPacket& packet);
    void take_roster(Session& session, const message::Roster& roster);
    void enter(Session& session, const message::Welcome& welcome);
    void on_disconnect(Session& session, const message::Disconnect& disconnect);
    void lose_connection();
    void give_up();
    void end(std::optional<Error> failure);
    double lead(const Session& session) const;
    InputPacket packet(const Session& session) const;

    std::string host_name_;
    std::optional<Session> session_;
    std::uint64_t match_ = 0;
    /// When it began to try, or last heard from a host that had let it in.
    std::optional<Seconds> trying_since_;
    /// Nothing while a call is being made, or has been answered.
    std::optional<Seconds> connect_at_ = 0;
    /// Why the last call failed, if that is known.
    std::string refusal_;
};

} // namespace tickyard::net
