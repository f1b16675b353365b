#pragma once

#include "host/file_watcher.h"
#include "host/notices.h"
#include "timeline/run.h"

#include <future>

namespace tickyard {

/// Hot reload: watches a run's files, and loads them again when one is saved.
class Reloader {
public:
    struct Result {
        /// Its content is null if the files have errors.
        LoadedGame loaded;
        Diagnostics diagnostics;
        std::filesystem::path changed;
    };

    /// An online game is never reloaded.
    Reloader(const Run& run, const Loader& loader, Notices& notices, bool online)
        : run_(run), loader_(loader), notices_(notices), online_(online) {}

    /// Turns to the files that the run now has.
    void watch() { watcher_.watch(run_.loaded().sources); }

    /// Once a frame. With `in_background` the files load on another thread, and a later call gives the result.
    std::optional<Result> update(double seconds, bool in_background);

    /// Waits for a load in the background, if there is one.
    std::optional<Result> finish();

    void cancel() { loading_ = {}; }

    /// Loads the files at once, if any has changed that `update` has not yet acted on.
    std::optional<Result> catch_up() { return watcher_.is_behind() ? load(false) : std::nullopt; }

private:
    std::optional<Result> load(bool in_background);
    Result watched(Result result);

    const Run& run_;
    const Loader& loader_;
    Notices& notices_;
    bool online_;
    FileWatcher watcher_;
    std::future<Result> loading_;
};

} // namespace tickyard
