// Running .play files as tests.
#pragma once

#include "sim/loader.h"
#include "timeline/input_script.h"

#include <mutex>

namespace tickyard {

struct TestResult {
    /// The file, as messages show it.
    std::string name;
    Diagnostics diagnostics;
    int frames = 0;
    Hash hash = 0;
    double seconds = 0;
    bool has_checks = false;

    /// Only for a test that ran and failed: the bytes of its replay, and the game on the frame of its first failure.
    std::string replay;
    std::shared_ptr<const Content> content;
    std::unique_ptr<Game> scene;

    /// A test that neither fails nor has checks has shown only that the game runs.
    bool failed() const { return diagnostics.errors() > 0; }
    bool passed() const { return has_checks && !failed(); }
};

class TestRunner {
public:
    /// With `sync`, each test is also rolled back and reloaded on every tick, and then replayed from its recording.
    TestRunner(const Loader& loader, bool sync) : loader_(loader), sync_(sync) {}

    /// Several threads may call it at once. Tests of one game share one load of it.
    TestResult run(const std::filesystem::path& file, JobPool& jobs);

    /// The files of all the games that have been loaded. No test may be running.
    std::vector<FileStamp> game_files() const;

private:
    struct Loaded {
        std::once_flag once;
        LoadedGame game;
        Diagnostics diagnostics;
    };

    const Loaded& load(const std::filesystem::path& file);
    void play(const std::filesystem::path& file, JobPool& jobs, TestResult& result);

    const Loader& loader_;
    bool sync_;
    std::mutex mutex_; // guards the map, not what is in it
    std::map<std::filesystem::path, Loaded> games_;
};

} // namespace tickyard
