#include "app/commands.h"
#include "app/report.h"
#include "core/json.h"
#include "core/text.h"
#include "host/play_window.h"
#include "host/screenshot.h"

#include <fmt/core.h>

#include <random>

namespace tickyard {
namespace {

bool wants_window(const PlayOptions& options) {
    if (options.headless || has_display()) {
        return !options.headless;
    }
    if (!options.frames && options.script.empty() && options.screenshot.empty()) {
        throw Error("there is no display to open a window on",
                    "run with --headless --frames N, and --screenshot FILE.png to see the result");
    }
    fmt::print(stderr, "tickyard: there is no display, so this runs headless\n");
    return false;
}

/// The command line wins over a .play file's own lines.
Setup setup_of(const PlayOptions& options, const std::optional<Script>& script, bool windowed) {
    Setup setup = script ? script->setup : Setup{};
    setup.fly = options.fly;
    if (options.spawn || options.at) {
        setup.spawn = options.spawn;
        setup.at = options.at;
    }
    setup.level = options.level ? options.level : setup.level;
    setup.players = options.players.value_or(setup.players);
    const bool fresh_seed = windowed && !(script && script->seeded);
    setup.seed = options.seed.value_or(fresh_seed ? std::random_device()() : setup.seed);
    return setup;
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
    fmt::print("{}: {}\n", run.content()->title(), run.content()->summary());
    fmt::print("{} ({:.2f} s), hash {}\n{}", counted(run.frames(), "frame"),
               static_cast<double>(run.frames()) / game.rate(), hash, game.summary());
}

} // namespace

int play(const PlayOptions& options, const Library& library) {
    Diagnostics diagnostics;
    const std::shared_ptr<const Content> content = Library::load(library.find(options.game), diagnostics);
    std::optional<Script> script;
    if (!options.script.empty()) {
        script =
            parse_script(SourceText(display_path(options.script), read_file(options.script), diagnostics), diagnostics);
    }
    if (report(diagnostics)) {
        return 1;
    }

    const bool windowed = wants_window(options);
    JobPool jobs;
    Run run(content, setup_of(options, script, windowed), jobs, diagnostics);
    if (script) {
        run.play_script(std::move(*script));
    }
    if (report(diagnostics)) {
        return 1;
    }
    if (options.frames) {
        run.stop_after(*options.frames);
    }
    if (!options.trace.empty()) {
        run.trace(options.trace, options.watch);
    }

    if (windowed) {
        play_in_window(run, options.size);
    }
    while (!windowed && !run.over()) {
        run.tick();
    }
    run.finish();
    const bool failed = report(diagnostics);

    if (!options.screenshot.empty()) {
        Photographer().shoot(*run.content(), run.game(), jobs, options.size, options.screenshot);
        fmt::print(stderr, "screenshot: {}\n", display_path(options.screenshot));
    }
    print_result(run, options.json);
    return failed ? 1 : 0;
}

} // namespace tickyard
