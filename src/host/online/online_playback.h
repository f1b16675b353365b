#pragma once

#include "net/online/online_run.h"
#include "sim/smoother.h"

namespace tickyard {

/// Shows an online game at its latest guess, which is a few ticks ahead of its run.
class OnlinePlayback {
public:
    explicit OnlinePlayback(net::OnlineRun& run) : run_(run) {}

    const net::OnlineRun& run() const { return run_; }
    net::Peer& peer() const { return run_.peer(); }
    const Game& game() const { return *peer().rollback()->game(); }

    /// The seats that the window shows: this machine's own, or the one that a spectator follows.
    std::vector<int> seats() const { return peer().seats().empty() ? std::vector{followed_} : peer().seats(); }
    void follow_another(int step) { followed_ = (followed_ + step + peer().setup().players) % peer().setup().players; }

    /// Once a frame.
    void advance(double seconds, const std::function<std::vector<Input>()>& source,
                 const std::function<void()>& on_tick);

    /// Once a frame for each pane.
    Scene scene(Viewer viewer, std::optional<Error>& failure);

    /// Over the last second or so.
    struct Meters {
        int deepest_rollback = 0;
        double kilobits_sent = 0;
        double kilobits_received = 0;
    };
    const Meters& meters() const { return meters_; }

private:
    void measure(net::Seconds now, int depth);

    net::OnlineRun& run_;
    int followed_ = 0;
    /// If this frame has had a rollback, the tick that was last shown as it was and as it is.
    std::shared_ptr<const Game> wrong_;
    std::shared_ptr<const Game> right_;
    std::array<Smoother, most_players> smoothers_;

    Meters meters_;
    int deepest_ = 0;
    net::Seconds measured_at_ = net::steady_seconds();
    net::Traffic measured_ = peer().stats().traffic;
};

} // namespace tickyard
