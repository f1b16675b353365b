// The first half of a review, which plays replays into a folder of playthroughs.
#pragma once

#include "review/game_cache.h"
#include "review/questions.h"

namespace tickyard::review {

struct Batch {
    /// All of them, in order. With shards, every machine has the same list.
    std::vector<std::filesystem::path> replays;
    /// Whether this machine plays the replay at that place of the list.
    std::function<bool(std::size_t)> is_own = [](std::size_t) { return true; };
    Questions questions;
    /// Replays of any other game are passed over. By default it is the game that most of them are of.
    std::optional<Identity> game;
    /// Where else to look for the files of a thin replay.
    std::vector<FileStore> stores;
    /// Is called from any thread, but never from two at once, with how many have been played and of how many.
    std::function<void(std::size_t, std::size_t)> on_progress = [](std::size_t, std::size_t) {};
    Interruption stop = never_interrupt;
};

/// Returns the files that it wrote, in the replays' order. A replay that cannot be played gets one too, with its fault.
/// Throws an Error if it cannot write.
std::vector<std::filesystem::path> play_all(const Batch& batch, GameCache& games, const std::filesystem::path& folder,
                                            JobPool& jobs);

/// A folder with a name of its own, which is deleted with all that is in it.
class ScratchFolder {
public:
    explicit ScratchFolder(const std::filesystem::path& parent);
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

} // namespace tickyard::review
