#pragma once

#include "host/notices.h"
#include "timeline/replay.h"

namespace tickyard {

/// One run's door to the folder in which every windowed or online run leaves its replays.
class ReplayFolder {
public:
    /// Replays that the folder keeps, not counting those that somebody has renamed.
    static constexpr std::size_t capacity = 200;

    /// Once the folder is full, a run that has this many replays loses its own oldest, and not another run's.
    static constexpr std::size_t share_of_a_run = 20;

    /// `side` goes in the names, to keep apart those of several programs that play one game.
    ReplayFolder(std::filesystem::path folder, Notices& notices, const std::string& side = {});

    /// A new file, named for the game and the time at which the run began. Trouble with it is a notice, and never stops
    /// the game.
    Recorder::Sink open(const Identity& game);

    /// Empty until there is one.
    const std::filesystem::path& latest() const { return latest_; }

private:
    std::filesystem::path folder_;
    Notices& notices_;
    /// What follows the game's name in each of this run's files.
    std::string run_name_;
    int opened_ = 0;
    std::filesystem::path latest_;
};

} // namespace tickyard
