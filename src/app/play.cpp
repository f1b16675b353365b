#include "app/opening.h"
#include "app/play_steps.h"
#include "app/report.h"
#include "host/bridge.h"
#include "net/referee_client.h"
#include "sim/smoke_test.h"
#include "timeline/input_script_ending.h"

#include <fmt/core.h>

#include <thread>

namespace tickyard {
namespace {

/// A referee measures speed by its own clock, so with no window to keep time the run is slowed to real time.
void submit_to_referee(Run& run, const net::Address& address, bool keep_time) {
    using Clock = std::chrono::steady_clock;
    const Scriptable* role = run.game().scriptable();
    if (role == nullptr || !role->whereabouts(0)) {
        throw Error("only a course that is being played can have a referee");
    }
    const auto client = std::make_shared<net::RefereeClient>(address, run.setup().players);
    run.set_input_hook([&run, client, address, keep_time, due = Clock::now(),
                        corrected = false](const Game& game, std::span<Input> inputs) mutable {
        if (keep_time) {
            due = std::max(due + std::chrono::nanoseconds(1'000'000'000 / game.rate()), Clock::now());
            std::this_thread::sleep_until(due);
        }
        if (client->before_tick(game, inputs) && !std::exchange(corrected, true)) {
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

} // namespace

int play(const PlayOptions& options, const Loader& loader) {
    Diagnostics diagnostics;
    PlaySources sources = sources_of(options, loader, diagnostics);
    const LoadedGame loaded = loader.load(sources.game, diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const Outputs outputs = claim_outputs(options, sources, loaded);

    const bool windowed = wants_window(options, sources);
    JobPool jobs;
    std::unique_ptr<Run> run = start_run(options, sources, loaded, windowed, jobs, diagnostics);
    if (sources.script) {
        if (windowed && !options.frames && is_play_file(sources.script_file)) {
            release_at_end(*sources.script, run->setup().players);
        }
        run->play_input_script(*sources.script);
    }
    if (report(diagnostics)) {
        return 1;
    }
    watch_run(options, *run);
    if (options.referee) {
        submit_to_referee(*run, *options.referee, !windowed);
    }

    if (options.bridge) {
        Bridge(*run, options.size, outputs).serve();
    } else if (windowed) {
        const Window window(window_title(loaded), options.size);
        play_in(window, run, loader, options.language, options.review);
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
        write_files(options, *run);
        if (!options.bridge) {
            print_result(*run, options.json);
        }
    }
    return failed ? 1 : 0;
}

} // namespace tickyard
