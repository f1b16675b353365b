#include "timeline/play_test.h"

#include "core/disk.h"
#include "core/letter_case.h"
#include "core/text.h"
#include "tickyard/core/error.h"
#include "timeline/replay_files.h"
#include "timeline/run.h"

#include <chrono>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// Runs a step whose failure belongs to one line of the script.
template <class Step>
auto at_line(const InputScript& script, int line, Diagnostics& diagnostics, const Step& step)
    -> std::optional<decltype(step())> {
    try {
        return step();
    } catch (const Error& error) {
        diagnostics.error(error, script.source.place(line));
        return std::nullopt;
    }
}

void replay_again(const LoadedGame& loaded, JobPool& jobs, TestResult& result) {
    Run run(loaded, parse_replay(result.replay, result.name, result.diagnostics), jobs, result.diagnostics);
    while (!run.over()) {
        run.tick();
    }
}

} // namespace

const TestRunner::Loaded& TestRunner::load(const fs::path& file) {
    std::unique_lock lock(mutex_);
    Loaded& loaded = games_[file.lexically_normal()];
    lock.unlock();
    std::call_once(loaded.once, [&] { loaded.game = loader_.load(file, loaded.diagnostics); });
    return loaded;
}

void TestRunner::play(const fs::path& file, JobPool& jobs, TestResult& result) {
    Diagnostics& diagnostics = result.diagnostics;
    const InputScript script = parse_input_script(SourceText(result.name, read_file(file), diagnostics), diagnostics);
    if (script.game.empty()) {
        diagnostics.error(script.source.place(1), "it does not say which game it tests", "start it with 'game PATH'");
    }
    if (result.failed()) {
        return;
    }

    warn_of_letter_case(file, script.game, diagnostics);
    const std::optional<fs::path> game_file =
        at_line(script, script.game_line, diagnostics, [&] { return loader_.find(script.game, file.parent_path()); });
    if (!game_file) {
        return;
    }
    const Loaded& loaded = load(*game_file);
    if (!loaded.game.content) {
        diagnostics.add(loaded.diagnostics);
        return;
    }
    std::optional<std::unique_ptr<Run>> started =
        at_line(script, script.save.empty() ? script.game_line : script.save_line, diagnostics, [&] {
            if (script.save.empty()) {
                return std::make_unique<Run>(loaded.game, script.setup, jobs, diagnostics);
            }
            const fs::path save = file.parent_path() / typed_path(script.save);
            if (std::error_code ignored; fs::is_other(save, ignored)) {
                throw Error("a save cannot be a pipe or a device");
            }
            return std::make_unique<Run>(loaded.game, read_save(save, loaded.game.identity, true), jobs, diagnostics);
        });
    if (!started) {
        return;
    }

    Run& run = **started;
    run.play_input_script(script);
    if (result.failed()) {
        return;
    }
    // The game's files are added only if it fails.
    run.record({[&](std::string_view bytes) { result.replay += bytes; }, [](const std::string&, const LazyFile&) {}},
               true);
    if (sync_) {
        run.test_sync();
    }
    while (!run.over()) {
        run.tick();
        if (!result.failed() && !run.failure()) {
            at_line(script, script.game_line, diagnostics, [&] { return run.game().rehearse_view(), true; });
        }
        if (result.failed() && !result.scene) {
            result.scene = run.game().clone();
        }
    }
    run.finish();
    result.has_checks = script.has_checks();
    if (!result.failed() && !result.has_checks) {
        diagnostics.warning({result.name}, "it expects nothing, so it is not counted as passed",
                            "add a line such as '60 expect finished == true'");
    }
    if (sync_ && !result.failed()) {
        replay_again(loaded.game, jobs, result);
    }

    result.frames = run.frames();
    result.hash = run.game().hash();
    if (!result.failed()) {
        result.replay = {};
    } else {
        result.replay = loaded.game.files ? made_whole(result.replay, *loaded.game.files) : result.replay;
        result.content = loaded.game.content;
        if (!result.scene) {
            result.scene = run.game().clone();
        }
    }
}

TestResult TestRunner::run(const fs::path& file, JobPool& jobs) {
    const auto start = std::chrono::steady_clock::now();
    TestResult result{.name = display_path(file)};
    try {
        play(file, jobs, result);
    } catch (const Error& error) {
        result.diagnostics.error(error, {result.name});
    }
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return result;
}

std::vector<FileStamp> TestRunner::game_files() const {
    std::vector<FileStamp> files;
    for (const auto& [path, loaded] : games_) {
        std::ranges::copy(loaded.game.sources, std::back_inserter(files));
    }
    return files;
}

} // namespace tickyard
