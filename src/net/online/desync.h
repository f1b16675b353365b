#pragma once

#include "net/online/reliable_message.h"
#include "net/online/rollback.h"

namespace tickyard::net {

/// Two machines have run the same tick on the same input, and got different states.
struct Desync {
    int frame = 0;
    /// The first field that differs, with this machine's value first. Empty if a state was no longer to be had.
    std::string difference;
    /// Both replays end with that tick. Either may be empty.
    std::string our_replay;
    std::string their_replay;
    /// The states after it, if both could be had.
    std::optional<std::pair<Value, Value>> states;
};

/// Keeps a machine's last confirmed ticks from the first sign of a desync, to make a replay of them.
class DesyncRecorder {
public:
    DesyncRecorder(const Rollback& rollback, Identity game, Setup setup);

    message::DesyncReport desync_report(int frame) const;

private:
    Identity game_;
    Setup setup_;
    std::shared_ptr<const Game> start_;
    std::vector<PlayedTick> ticks_;
};

/// The first of the query's ticks whose hash differs on this machine, if any does.
std::optional<int> first_differing(const Rollback& rollback, const message::DesyncQuery& query);

Desync desync_between(const message::DesyncReport& ours, const message::DesyncReport& theirs);

} // namespace tickyard::net
