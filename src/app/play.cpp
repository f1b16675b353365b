#include "app/commands.h"
#include "app/report.h"
#include "core/json.h"
#include "core/text.h"
#include "host/bridge.h"
#include "host/folders.h"
#include "host/keepsake.h"
#include "host/play_window.h"
#include "net/referee_client.h"
#include "sim/trial.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <random>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// What to play, from the command line and the .play file that it may name.
struct Sources {
    fs::path game;
    fs::path script_file;
    std::optional<Script> script;
    fs::path save;
};

Sources sources_of(const PlayOptions& options, const Library& library, Diagnostics& diagnostics) {
    const bool named_test = is_play_file(options.game) && options.script.empty();
    Sources sources{.script_file = named_test ? options.game : options.script, .save = options.load};
    const fs::path base = sources.script_file.parent_path();
    if (!sources.script_file.empty()) {
        sources.script = parse_script(
            SourceText(display_path(sources.script_file), read_file(sources.script_file), diagnostics), diagnostics);
        if (sources.save.empty() && !sources.script->save.empty()) {
            sources.save = base / typed_path(sources.script->save);
        }
    }
    if (!named_test && !options.game.empty()) {
        sources.game = library.find(options.game, {});
    } else if (sources.script && !sources.script->game.empty()) {
        sources.game = library.find(sources.script->game, base);
    } else {
        throw Error(fmt::format("{} does not say which game it plays", display_path(sources.script_file)),
                    "start it with 'game PATH', or use 'play GAME --input-script FILE'");
    }
    return sources;
}

/// A slip on the command line must not cost someone a level or a script. Returns the files that the run uses.
std::vector<fs::path> protect_files(const PlayOptions& options, const Sources& sources, const LoadedGame& loaded) {
    std::vector<fs::path> used{sources.script_file, options.replay};
    for (const FileStamp& source : loaded.sources) {
        used.push_back(source.path);
    }
    for (const std::string* output : {&options.trace, &options.screenshot, &options.record, &options.save}) {
        const auto is_output = [&](const fs::path& other) { return is_same_file(other, *output); };
        if (std::ranges::any_of(used, is_output) || (output != &options.save && is_output(sources.save))) {
            throw Error(fmt::format("{} is one of this run's inputs or other outputs, and would be overwritten",
                                    display_path(*output)),
                        "give the output another name");
        }
        protect_handwritten(*output);
        used.emplace_back(output != &options.save ? *output : "");
    }
    return used;
}

bool wants_window(const PlayOptions& options, const Sources& sources) {
    if (options.headless || options.bridge) {
        return false;
    }
    if (has_display()) {
        return true;
    }
    if (!options.frames && !sources.script && options.screenshot.empty() && options.replay.empty()) {
        throw Error("there is no display to open a window on",
                    "run with --headless --frames N, and --screenshot FILE.png to see the result");
    }
    fmt::print(stderr, "tickyard: there is no display, so this runs headless\n");
    return false;
}

/// The command line wins over a .play file's own lines.
Setup setup_of(const PlayOptions& options, Setup setup) {
    setup.fly = setup.fly || options.fly;
    if (options.spawn || options.at) {
        setup.spawn = options.spawn;
        setup.at = options.at;
    }
    setup.level = options.level ? options.level : setup.level;
    setup.players = options.players.value_or(setup.players);
    setup.seed = options.seed.value_or(setup.seed);
    return setup;
}

std::unique_ptr<Run> start_run(const PlayOptions& options, const Sources& sources, const LoadedGame& loaded,
                               bool windowed, JobPool& jobs, Diagnostics& diagnostics) {
    const fs::path stored = options.replay.empty() ? sources.save : fs::path(options.replay);
    if (stored.empty()) {
        Setup setup = sources.script ? sources.script->setup : Setup{};
        if (windowed && !sources.script) {
            setup.seed = std::random_device()();
            setup.saved = Keepsake(data_folder(), loaded).read(diagnostics);
        }
        return std::make_unique<Run>(loaded, setup_of(options, setup), jobs, diagnostics);
    }

    const std::string name = display_path(stored);
    const auto start = [&]<class File>(File&& file) {
        if (to_value(setup_of(options, file.setup)) != to_value(file.setup)) {
            diagnostics.warning({name}, "it has its own start, players and seed, so the options for those are ignored");
        }
        try {
            return std::make_unique<Run>(loaded, std::forward<File>(file), jobs, diagnostics);
        } catch (const Error& error) {
            throw Error(fmt::format("cannot start from {}: {}", name, error.what()), error.hint());
        }
    };
    if (options.replay.empty()) {
        return start(read_save(stored, loaded.identity, options.any_game || options.load.empty()));
    }
    return start(parse_replay(read_file(stored), name, diagnostics));
}

/// A referee measures speed by its own clock, so with no window to keep time the run is slowed to real time.
void submit_to_referee(Run& run, const net::Address& address, bool keep_time) {
    using Clock = std::chrono::steady_clock;
    const Scriptable* role = run.game().scriptable();
    if (role == nullptr || !role->whereabouts(0)) {
        throw Error("only a course that is being played can have a referee");
    }
    const auto client = std::make_shared<net::RefereeClient>(address, run.setup().players);
    run.set_overseer([&run, client, address, keep_time, due = Clock::now(),
                      corrected = false](const Game& game, std::span<Input> inputs) mutable {
        if (keep_time) {
            due = std::max(due + std::chrono::nanoseconds(1'000'000'000 / game.rate()), Clock::now());
            std::this_thread::sleep_until(due);
        }
        if (client->oversee(game, inputs) && !std::exchange(corrected, true)) {
            fmt::print(stderr,
                       "referee: the first correction came on frame {}. If it was for a fair move, see "
                       "that the referee has this level's grid\n",
                       run.frames());
        }
        if (client->is_lost()) {
            warn_once(run.diagnostics(),
                      {{net::text_of(address)}, "the referee has gone, and play goes on without it", true});
        }
    });
}

void print_result(const Run& run, bool json) {
    const Game& game = run.game();
    const std::string hash = fmt::format("{:016x}", game.hash());
    if (json) {
        fmt::print("{}\n",
                   to_json(Value::Map{
                       {"frames", run.frames()}, {"hash", hash}, {"probes", game.probe("").value_or(Value::Map{})}}));
        return;
    }
    fmt::print("{}: {}\n", run.content().title(), run.content().summary());
    fmt::print("{} ({:.2f} s), hash {}\n{}", counted(run.frames(), "frame"),
               static_cast<double>(run.frames()) / game.rate(), hash, game.summary());
}

void write_outputs(const PlayOptions& options, const Run& run) {
    if (!options.record.empty()) {
        fmt::print(stderr, "replay: {}\n", display_path(options.record));
    }
    if (!options.save.empty()) {
        write_save(options.save, run.save());
        fmt::print(stderr, "save: {}\n", display_path(options.save));
    }
    if (!options.screenshot.empty()) {
        Photographer().shoot(run.content(), run.game(), run.jobs(), options.size, options.screenshot, options.language);
        fmt::print(stderr, "screenshot: {}\n", display_path(options.screenshot));
    }
    if (!options.bridge) {
        print_result(run, options.json);
    }
}

} // namespace

int play(const PlayOptions& options, const Library& library) {
    Diagnostics diagnostics;
    const Sources sources = sources_of(options, library, diagnostics);
    const LoadedGame loaded = library.load(sources.game, diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const std::vector<fs::path> used = protect_files(options, sources, loaded);

    const bool windowed = wants_window(options, sources);
    JobPool jobs;
    const std::unique_ptr<Run> run = start_run(options, sources, loaded, windowed, jobs, diagnostics);
    if (sources.script) {
        run->play_script(*sources.script);
    }
    if (report(diagnostics)) {
        return 1;
    }
    if (options.frames) {
        run->stop_after(*options.frames);
    }
    if (!options.trace.empty()) {
        run->trace(options.trace, options.watch);
    }
    if (!options.record.empty()) {
        run->record(file_sink(options.record));
    }
    if (options.sync_test) {
        run->test_sync();
    }
    if (options.referee) {
        submit_to_referee(*run, *options.referee, !windowed);
    }

    if (options.bridge) {
        Bridge(*run, options.size, used).serve();
    } else if (windowed) {
        play_in_window(*run, library, options.size, options.language);
    } else {
        if (run->over() && !options.frames && !options.json && options.screenshot.empty()) {
            fmt::print(stderr, "tickyard: nothing drives this run: give --frames N or --input-script FILE\n");
        }
        while (!run->over()) {
            run->tick();
        }
    }
    run->finish();
    if (!options.save.empty() && run->loaded().file != loaded.file) {
        diagnostics.warning({display_path(options.save)}, fmt::format("this is a save of {}, which was opened last",
                                                                      display_path(run->loaded().file)));
    }
    const bool failed = report(diagnostics);
    // A tick that failed has left the game half changed, unless the window or the bridge kept it.
    if (!run->failure() || windowed || options.bridge) {
        write_outputs(options, *run);
    }
    return failed ? 1 : 0;
}

} // namespace tickyard
