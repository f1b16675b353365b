#pragma once

#include "host/persistent_data.h"
#include "timeline/timeline.h"

namespace tickyard {

/// Keeps a game's `saved` and its file in step while the game is played. `saved` never goes backwards: whatever moment
/// the game has been rewound to or loaded at, it plays on with the latest.
class SavedSync {
public:
    SavedSync(Run& run, const std::filesystem::path& file)
        : run_(run), data_(file, run.diagnostics()), before_(run.displaced() ? run.game().saved() : run.setup().saved) {
    }

    /// Write the old file first.
    void use_file(const std::filesystem::path& file) {
        if (data_.file() != file) {
            data_ = PersistentData(file, run_.diagnostics());
        }
    }

    /// The game has started afresh, with `Setup::saved`.
    void after_start() {
        before_ = run_.setup().saved;
        after_tick();
    }

    void before_tick(Timeline& timeline) {
        timeline.set_saved(data_.value());
        before_ = run_.game().saved();
    }

    /// Takes in what the tick has changed.
    void after_tick() {
        if (!run_.failure()) {
            const Value before = std::exchange(before_, run_.game().saved());
            data_.change(before, before_);
        }
    }

    /// Once a frame. A game may change it on every tick, and each write waits for the disk, so they are a second apart.
    void update(double seconds) {
        seconds_since_write_ += seconds;
        if (!data_.has_unwritten_changes() || seconds_since_write_ >= 1) {
            write();
        }
    }

    /// Throws an Error if it cannot.
    void write() {
        seconds_since_write_ = data_.has_unwritten_changes() ? 0 : seconds_since_write_;
        data_.sync(run_.diagnostics());
    }

private:
    Run& run_;
    PersistentData data_;
    /// The game's `saved` before the tick that is being run.
    Value before_;
    double seconds_since_write_ = 0;
};

} // namespace tickyard
