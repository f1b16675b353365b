#include "app/display.h"
#include "app/opening.h"
#include "app/play_steps.h"
#include "app/report.h"
#include "core/platform.h"
#include "host/bridge.h"
#include "sim/smoke_test.h"
#include "timeline/input_script_ending.h"

#include <fmt/core.h>

namespace tickyard {

int play(const PlayOptions& options, const Loader& loader) {
    Diagnostics diagnostics;
    PlaySources sources = sources_of(options, loader, diagnostics);
    const LoadedGame loaded = loader.load(sources.game, diagnostics);
    if (report(diagnostics)) {
        return 1;
    }
    const Outputs outputs = claim_outputs(options, sources, loaded);

    const bool windowed = wants_window(options, sources);
    if constexpr (in_browser) {
        if (options.bridge || options.referee) {
            throw Error("a page has no --bridge and no --referee");
        }
        if (windowed) {
            play_in_page(options, sources.game);
            return 0;
        }
    }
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
    if (!in_browser && options.referee) {
        submit_to_referee(*run, *options.referee, !windowed);
    }

    if (!in_browser && options.bridge) {
        Bridge(*run, options.size, outputs).serve();
    } else if (!in_browser && windowed) {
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
