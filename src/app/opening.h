// Opening a file from inside the window: one that was chosen in the launcher, or dropped.
#pragma once

#include "host/window.h"
#include "timeline/run.h"

namespace tickyard {

/// Starts a game, its folder, a .play file, a save or a replay. The last two say only what their game is called, so
/// that is looked for, first in `present`. Throws an Error.
std::unique_ptr<Run> open_file(const std::filesystem::path& file, const std::filesystem::path& present,
                               const Loader& loader, JobPool& jobs, Diagnostics& diagnostics);

/// Until the player leaves. A dropped file replaces the run. Returns whether the window itself was closed.
bool play_in(const Window& window, std::unique_ptr<Run>& run, const Loader& loader, const std::string& language,
             std::string review = {});

} // namespace tickyard
