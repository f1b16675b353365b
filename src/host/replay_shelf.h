#pragma once

#include "host/notices.h"
#include "timeline/replay.h"

namespace tickyard {

/// The folder in which every windowed or online run leaves its replay. It keeps the newest 200.
class ReplayShelf {
public:
    /// `side` goes in the names, to keep apart those of several programs that play one game.
    ReplayShelf(std::filesystem::path folder, Notices& notices, const std::string& side = {})
        : folder_(std::move(folder)), notices_(notices), side_(side.empty() ? "" : "-" + side) {}

    /// A new file, named for the game and the time. Trouble with it is a notice, and never stops the game.
    Recorder::Sink open(const Identity& game);

    /// Empty until there is one.
    const std::filesystem::path& latest() const { return latest_; }

private:
    std::filesystem::path folder_;
    Notices& notices_;
    std::string side_;
    std::filesystem::path latest_;
};

} // namespace tickyard
