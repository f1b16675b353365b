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
    struct Visit {
        Line line;
        bool admitted = false;
        bool has_game = false;
        bool said_ready = false;
        /// The first frame that we give input for.
        std::optional<int> handover;
        /// For each seat, the first frame that the host has no input for.
        std::vector<int> host_has;
        /// Whether the next two are from a bulletin, and not from a welcome that may have been long on its way.
        bool knows_time = false;
        int host_frame = 0;
        Seconds host_frame_at = 0;
        int agreed = 0;
        int told = 0;
        /// Ours, once there has been a desync.
        std::optional<letter::Evidence> evidence;
    };

    void hear(const Transport::Event& event) override;
    void attend() override;
    void give_input(const LocalInput::Source& source) override;
    double pace() const override;
    int settled() const override;
    int agreed() const override { return visit_ ? visit_->agreed : 0; }
    void say_farewell() override;
    void speak() override;

    void read(Visit& visit, const Letter& letter);
    void read(Visit& visit, const Bulletin& bulletin);
    void take_roster(Visit& visit, const letter::Roster& roster);
    void enter(Visit& visit, const letter::Welcome& welcome);
    void see_host_off(Visit& visit, const letter::Farewell& farewell);
    void lose_connection();
    void give_up();
    void end(std::optional<Error> trouble);
    double lead(const Visit& visit) const;
    Bulletin bulletin(const Visit& visit) const;

    std::string host_name_;
    std::optional<Visit> visit_;
    std::uint64_t match_ = 0;
    /// When it began to try, or last heard from a host that had let it in.
    std::optional<Seconds> trying_since_;
    /// Nothing while a call is being made, or has been answered.
    std::optional<Seconds> dial_at_ = 0;
    /// Why the last call failed, if that is known.
    std::string refusal_;
};

} // namespace tickyard::net
