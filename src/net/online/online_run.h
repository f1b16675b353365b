#pragma once

#include "net/online/peer.h"
#include "timeline/run.h"

namespace tickyard::net {

/// Reports the lines that an online game cannot run: those for players that this machine lacks, and those that would
/// have to read a state that is still a prediction.
void check_online_input_script(const InputScript& script, int local_players, Diagnostics& diagnostics);

/// Joins a peer whose game has begun to a run. The run follows the confirmed ticks, so its replay, trace and
/// expectations never see a prediction.
class OnlineRun {
public:
    /// The replays of a desync go in `folder`.
    OnlineRun(Peer& peer, Run& run, std::filesystem::path folder)
        : peer_(peer), run_(run), folder_(std::move(folder)) {}

    Peer& peer() const { return peer_; }

    /// A name for this peer's files, which several peers on one machine must not share.
    std::string side() const;

    /// Its players are this machine's, and its frames the game's. Returns the frame after its last line's.
    int play_input_script(InputScript script);

    /// `live` is what the devices say, if there are any. `on_tick` is called after the run has followed each.
    void update(Seconds now, const std::function<std::vector<Input>()>& live = {},
                const std::function<void()>& on_tick = {});

    /// What went wrong, if this machine has had a desync.
    const std::optional<Error>& desync() const { return desync_; }

private:
    /// Describes the difference by a Lua variable's name, if one differs.
    std::string named_difference(const Desync& desync) const;
    void report(const Desync& desync);

    Peer& peer_;
    Run& run_;
    std::filesystem::path folder_;
    /// The input script runs here ahead of the run's own copy, which reports the same faults, so these are dropped.
    Diagnostics ignored_;
    std::optional<InputScriptRunner> input_script_;
    std::optional<Error> desync_;
};

} // namespace tickyard::net
