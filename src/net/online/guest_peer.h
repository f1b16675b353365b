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
    /// The state that lasts as long as one connection.
    struct Session {
        Connection connection;
        bool admitted = false;
        bool has_game = false;
        bool said_ready = false;
        /// The first frame that we give input for.
        std::optional<int> handover;
        /// For each seat, the first frame that the host has no input for.
        std::vector<int> host_has;
        /// Whether the next two fields come from an input packet. A welcome may have been long on its way.
        bool knows_time = false;
        int host_frame = 0;
        Seconds host_frame_at = 0;
        int agreed = 0;
        int last_sent = 0;
        /// This machine's report, once there has been a desync.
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
    /// When it began to connect, or last heard from a host that had admitted it.
    std::optional<Seconds> trying_since_;
    /// When to connect next. Nothing while it is connecting or connected.
    std::optional<Seconds> connect_at_ = 0;
    /// Why the last attempt to connect failed, if that is known.
    std::string refusal_;
};

} // namespace tickyard::net
