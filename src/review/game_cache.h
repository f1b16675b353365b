#pragma once

#include "timeline/replay.h"

#include <list>
#include <mutex>

namespace tickyard::review {

/// Loads the games that replays carry, and keeps the last few. Any thread may use it.
class GameCache {
public:
    /// `stand_in` is for replays that carry no game. Its content may be null.
    GameCache(const Loader& loader, LoadedGame stand_in) : loader_(loader), stand_in_(std::move(stand_in)) {}

    const LoadedGame& stand_in() const { return stand_in_; }

    /// The one that a tick is played in. Throws an Error if it does not load.
    LoadedGame game_of(const Replay& replay, int tick);

private:
    const Loader& loader_;
    LoadedGame stand_in_;
    std::mutex mutex_;
    /// By their versions' digests, the latest first.
    std::list<std::pair<std::string, LoadedGame>> games_;
};

bool carries_its_game(const Replay& replay);

/// A tape's replay, with the store that is beside its playthrough. Throws an Error if it is damaged.
Replay open_tape(const std::filesystem::path& playthrough);

/// The game just before a tick of a tape, in the files of that tick.
std::unique_ptr<Game> game_at(const Replay& tape, const LoadedGame& loaded, int tick);

/// The tick of the last jump at or before a tick, or else 0.
int last_jump(const Replay& tape, int tick);

} // namespace tickyard::review
