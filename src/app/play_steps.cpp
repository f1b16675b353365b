#include "app/play_steps.h"

#include "core/json.h"
#include "core/platform.h"
#include "core/text.h"
#include "host/folders.h"
#include "host/game_data.h"
#include "host/persistent_data.h"
#include "host/screenshot.h"
#include "sim/inspectable.h"
#include "sim/probe.h"
#include "sim/smoke_test.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

#include <random>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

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

} // namespace

PlaySources sources_of(const PlayOptions& options, const Loader& loader, Diagnostics& diagnostics) {
    const bool named_test = is_play_file(options.game) && options.script.empty();
    PlaySources sources{
        .script_file = named_test ? options.game : options.script, .save = options.load, .loader = &loader};
    const fs::path base = sources.script_file.parent_path();
    if (!sources.script_file.empty()) {
        sources.script = parse_input_script(
            SourceText(display_path(sources.script_file), read_file(sources.script_file), diagnostics), diagnostics);
        if (sources.save.empty() && !sources.script->save.empty()) {
            sources.save = base / typed_path(sources.script->save);
        }
    }
    if (!named_test && !options.game.empty()) {
        sources.game = loader.find(options.game, {});
    } else if (sources.script && !sources.script->game.empty()) {
        sources.game = loader.find(sources.script->game, base);
    } else if (options.own) {
        sources.game = options.own->name;
    } else {
        throw Error(fmt::format("{} does not say which game it plays", display_path(sources.script_file)),
                    "start it with 'game PATH', or use 'play GAME --input-script FILE'");
    }
    return sources;
}

Outputs claim_outputs(const PlayOptions& options, const PlaySources& sources, const LoadedGame& loaded) {
    Outputs outputs;
    outputs.protect(loaded.sources);
    outputs.protect(sources.game);
    outputs.protect(sources.script_file);
    outputs.protect(options.replay);
    outputs.claim(options.trace, OutputKind::trace);
    outputs.claim(options.screenshot, OutputKind::picture);
    outputs.claim(options.record, OutputKind::replay);
    // It is not claimed, so that the bridge may save there too.
    if (!options.save.empty()) {
        outputs.check(options.save, OutputKind::save);
    }
    return outputs;
}

bool wants_window(const PlayOptions& options, const PlaySources& sources) {
    if (options.headless || options.bridge) {
        return false;
    }
    if (in_browser || has_display()) {
        return true;
    }
    if (!options.frames && !sources.script && options.screenshot.empty() && options.replay.empty()) {
        throw Error("there is no display to open a window on",
                    "run with --headless --frames N, and --screenshot FILE.png to see the result");
    }
    fmt::print(stderr, "tickyard: there is no display, so this runs headless\n");
    return false;
}

std::unique_ptr<Run> start_run(const PlayOptions& options, const PlaySources& sources, const LoadedGame& loaded,
                               bool windowed, JobPool& jobs, Diagnostics& diagnostics) {
    const fs::path stored = options.replay.empty() ? sources.save : fs::path(options.replay);
    if (stored.empty()) {
        Setup setup = sources.script ? sources.script->setup : Setup{};
        if (windowed && !sources.script && loaded.edition != Edition::replay) {
            setup.players = loaded.content->info().fewest_players;
            setup.seed = std::random_device()();
            setup.saved = PersistentData(GameData(data_folder(), loaded).persistent_data(), diagnostics).value();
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
    std::unique_ptr<Run> run = start(open_replay(stored, diagnostics));
    if (loaded.edition == Edition::replay && is_same_file(loaded.file, stored)) {
        run->follow_versions(*sources.loader);
    }
    return run;
}

void watch_run(const PlayOptions& options, Run& run) {
    if (options.frames) {
        run.stop_after(*options.frames);
    }
    if (!options.trace.empty()) {
        check_columns_of(options.trace, [&](std::string_view path) { return run.game().probe(path).has_value(); });
        run.trace(options.trace, options.watch);
    }
    if (!options.record.empty()) {
        run.record({file_sink(options.record)});
    }
    run.set_profiling(options.profile);
    if (options.sync_test) {
        run.test_sync();
    }
}

void write_files(const PlayOptions& options, const Run& run) {
    if (!options.record.empty()) {
        fmt::print(stderr, "replay: {}\n", display_path(options.record));
    }
    if (!options.save.empty()) {
        write_save(options.save, run.save());
        fmt::print(stderr, "save: {}\n", display_path(options.save));
    }
    if (in_browser && !options.screenshot.empty()) {
        throw Error("a page's commands cannot take screenshots");
    }
    if (!in_browser && !options.screenshot.empty()) {
        ScreenshotRenderer().shoot(
            run.content(), run.game(), run.jobs(), options.size, options.language,
            [&](std::string png) { write_sealed(options.screenshot, OutputKind::picture, std::move(png)); });
        Diagnostics of_drawing;
        for (const Message& warning : take_view_warnings(run.game())) {
            warn_once(of_drawing, warning);
        }
        fmt::print(stderr, "{}screenshot: {}\n", of_drawing.describe(), display_path(options.screenshot));
    }
}

void print_result(const Run& run, bool json, Value::Map more) {
    const Game& game = run.game();
    const std::string hash = fmt::format("{:016x}", game.hash());
    if (json) {
        more.insert(more.begin(), {{"frames", run.frames()}, {"hash", hash}, {"probes", all_probes(game)}});
        if (run.profiler() != nullptr) {
            more.emplace_back("profile", run.profiler()->to_value());
        }
        fmt::print("{}\n", to_json(more));
        return;
    }
    fmt::print("{}: {}\n", run.content().info().title, run.content().info().summary);
    fmt::print("{} ({:.2f} s), hash {}\n{}", counted(run.frames(), "frame"),
               static_cast<double>(run.frames()) / game.rate(), hash, game.summary());
    fmt::print("{}", run.profiler() != nullptr ? run.profiler()->to_text() : "");
}

} // namespace tickyard
