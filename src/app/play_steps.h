// What `play`, `host` and `join` all do, in the order that they do it.
#pragma once

#include "app/commands.h"
#include "core/outputs.h"
#include "timeline/run.h"

namespace tickyard {

/// What to play, from the command line and the .play file that it may name.
struct PlaySources {
    std::filesystem::path game;
    std::filesystem::path script_file;
    std::optional<InputScript> script;
    std::filesystem::path save;
    /// Loads the later versions of a replay that is its own game.
    const Loader* loader = nullptr;
};

PlaySources sources_of(const PlayOptions& options, const Loader& loader, Diagnostics& diagnostics);

/// A slip on the command line must not cost anyone a file. Throws an Error if it would.
Outputs claim_outputs(const PlayOptions& options, const PlaySources& sources, const LoadedGame& loaded);

bool wants_window(const PlayOptions& options, const PlaySources& sources);

std::unique_ptr<Run> start_run(const PlayOptions& options, const PlaySources& sources, const LoadedGame& loaded,
                               bool windowed, JobPool& jobs, Diagnostics& diagnostics);

/// Sets up its frame limit, trace, recording and sync test.
void watch_run(const PlayOptions& options, Run& run);

/// The save and the screenshot.
void write_files(const PlayOptions& options, const Run& run);

/// `more` is added to the JSON.
void print_result(const Run& run, bool json, Value::Map more = {});

} // namespace tickyard
