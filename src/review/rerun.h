// Plays one replay for a review: in its own files, or with the same input in an edited game.
#pragma once

#include "review/game_cache.h"
#include "review/playthrough.h"
#include "review/questions.h"
#include "timeline/recorder.h"

namespace tickyard::review {

/// If the cache has a stand-in, that is the edited game. What is played goes to `tape` as a replay with no hashes.
/// Throws an Error if the replay cannot be played, or if `stop` says so.
Playthrough play_replay(const Replay& replay, GameCache& games, const Questions& questions, ReplayOutput tape,
                        const Interruption& stop);

} // namespace tickyard::review
