#pragma once

#include "timeline/replay.h"

namespace tickyard {

/// Feeds a replay to a game, and says where the game stops doing what it did when it was recorded.
class ReplayPlayer {
public:
    ReplayPlayer(Replay replay, Identity game, Diagnostics& diagnostics);

    /// From now on the game is played in the replay's own files, of which the caller has loaded the first version.
    void follow_versions(const Loader& loader) {
        loader_ = &loader;
        version_ = replay_.version_of(0);
    }

    bool follows_versions() const { return loader_ != nullptr; }

    /// The files that the next tick is played in, if they are not those of the last. Throws an Error if they do not
    /// load.
    std::optional<LoadedGame> take_version();

    int length() const { return replay_.length(); }
    bool done() const { return tick_ >= length(); }

    /// The caller has put the game back as it was before this tick.
    void seek(int tick) { tick_ = tick; }

    /// The state that the game must be put in before the next tick, if any.
    const ReplayJump* jump() const { return replay_.jump_before(tick_); }

    /// What the player wrote after the last tick, with a new line between notes.
    std::string notes() const;

    std::span<const Input> inputs() const { return replay_.inputs_of(tick_); }

    /// After the tick.
    void check(const Game& game, const Content& content);

private:
    void report_difference();
    std::optional<std::string> difference_from(const Value& state, const Game& game, const Content& content) const;

    Replay replay_;
    Identity game_;
    Diagnostics& diagnostics_;
    const Loader* loader_ = nullptr;
    const GameVersion* version_ = nullptr;
    int tick_ = 0;
    /// The first tick whose hash was not the recorded one.
    std::optional<int> first_differing_;
    /// The hashes differ for a reason that need not change the play, so only the recorded states can tell.
    bool judged_by_states_ = false;
    bool has_matched_scripts_ = false;
    bool explained_ = false;
};

} // namespace tickyard
