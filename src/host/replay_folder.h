#pragma once

#include "core/function_ref.h"
#include "host/notices.h"
#include "timeline/recorder.h"

namespace tickyard {

/// One run's door to the folder in which every windowed or online run leaves its replays.
///
/// The folder keeps each game's files once, in a store. So that it can be sent to someone, a replay is made whole when
/// it is closed. It is made thin again when the next one is opened, unless it has been renamed.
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
    ReplayOutput open(const Identity& game);

    /// Empty until there is one.
    const std::filesystem::path& latest() const { return latest_; }

private:
    /// Runs one step of writing the latest file, unless an earlier one has failed.
    void attempt(FunctionRef<void()> step);

    std::filesystem::path folder_;
    Notices& notices_;
    /// What follows the game's name in each of this run's files.
    std::string run_name_;
    int opened_ = 0;
    std::filesystem::path latest_;
};

} // namespace tickyard
