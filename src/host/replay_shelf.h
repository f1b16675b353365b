#pragma once

#include "host/notices.h"
#include "timeline/replay.h"

namespace tickyard {

/// The folder in which every windowed run leaves its replay. It keeps the newest 200.
class ReplayShelf {
public:
    ReplayShelf(std::filesystem::path folder, Notices& notices) : folder_(std::move(folder)), notices_(notices) {}

    /// A new file, named for the game and the time. Trouble with it is a notice, and never stops the game.
    Recorder::Sink open(const Identity& game);

    /// Empty until there is one.
    const std::filesystem::path& latest() const { return latest_; }

private:
    std::filesystem::path folder_;
    Notices& notices_;
    std::filesystem::path latest_;
};

} // namespace tickyard
