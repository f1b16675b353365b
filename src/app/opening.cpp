#include "app/opening.h"

#include "app/play_steps.h"
#include "app/report.h"
#include "core/text.h"
#include "host/folders.h"
#include "host/launcher/launcher.h"
#include "host/launcher/recent_games.h"
#include "host/play_window.h"
#include "timeline/input_script_ending.h"
#include "timeline/replay_files.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

namespace fs = std::filesystem;

/// Empty if the folder is no game's.
fs::path game_in(const fs::path& folder, const Loader& loader) {
    try {
        return loader.find(".", folder);
    } catch (const Error&) {
        return {};
    }
}

LoadedGame load_quietly(const fs::path& file, const Loader& loader) {
    Diagnostics unheard;
    return loader.load(file, unheard);
}

/// A game's script or picture stands for the game. A layout is a level by itself.
fs::path whole_game_of(const fs::path& file, const Loader& loader) {
    const fs::path main =
        lower_case(file.extension().string()) == ".layout" ? fs::path() : game_in(file.parent_path(), loader);
    const auto is_it = [&](const FileStamp& source) { return is_same_file(source.path, file); };
    return !main.empty() && !is_same_file(main, file) && std::ranges::any_of(load_quietly(main, loader).sources, is_it)
               ? main
               : file;
}

fs::path game_of(const Identity& game, const fs::path& stored, const fs::path& present, const Loader& loader) {
    std::vector<fs::path> known{present, game_in(stored.parent_path(), loader),
                                game_in(stored.parent_path() / game.name, loader)};
    std::ranges::copy(recent_games(data_folder()), std::back_inserter(known));
    for (const auto& [name, file] : loader.examples()) {
        known.push_back(file);
    }
    for (const fs::path& file : known) {
        // One with an id may have been renamed.
        const bool likely = !file.empty() && (name_of_game(file) == game.name || !game.id.empty());
        if (likely && load_quietly(file, loader).identity.same_game(game)) {
            return file;
        }
    }
    throw Error({display_path(stored)},
                fmt::format("this is of '{}', which has not been played here", printable(game.name)),
                game.kind == own_kind ? "that is a program of its own: drop this on its window"
                                      : "open that game first, and then drop this on it");
}

} // namespace

std::unique_ptr<Run> open_file(const fs::path& file, const fs::path& present, const Loader& loader, JobPool& jobs,
                               Diagnostics& diagnostics) {
    Diagnostics found;
    PlayOptions options{.game = whole_game_of(file, loader).string()};
    if (const std::string ending = lower_case(file.extension().string()); ending == ".save") {
        options.load = file.string();
        options.game = game_of(read_save(file).identity, file, present, loader).string();
    } else if (ending == ".replay") {
        options.replay = file.string();
        Diagnostics heard_again;
        const Replay replay = open_replay(file, heard_again);
        const bool stands_alone = !digests_in(replay).empty() && dynamic_cast<const Library*>(&loader) != nullptr;
        options.game = (stands_alone ? file : game_of(replay.identity, file, present, loader)).string();
    }
    PlaySources sources = sources_of(options, loader, found);
    const LoadedGame loaded = loader.load(sources.game, found);
    if (const std::optional<Error> first = found.first_error()) {
        fmt::print(stderr, "{}", found.describe());
        throw Error(*first);
    }
    // The window shows a run's warnings, and whoever opens a game there may have no terminal.
    diagnostics.add(found);
    std::unique_ptr<Run> run = start_run(options, sources, loaded, true, jobs, diagnostics);
    if (sources.script) {
        release_at_end(*sources.script, run->setup().players);
        run->play_input_script(*sources.script);
    }
    return run;
}

bool play_in(const Window& window, std::unique_ptr<Run>& run, const Loader& loader, const std::string& language,
             std::string review) {
    for (;;) {
        window.set_title(window_title(run->loaded()));
        std::unique_ptr<Run> next;
        {
            PlayWindow shown(window, *run, loader, language);
            if (!review.empty()) {
                shown.review().start(std::exchange(review, {}));
            }
            shown.loop([&](const fs::path& file) {
                next = open_file(file, run->loaded().file, loader, run->jobs(), run->diagnostics());
            });
            if (!next) {
                return shown.was_closed();
            }
        }
        run->finish();
        run = std::move(next);
    }
}

int launch(Size size, const Loader& loader) {
    const std::string title = "Games - Tickyard";
    const Window window(title, size);
    JobPool jobs;
    for (fs::path last;;) {
        Diagnostics diagnostics;
        std::unique_ptr<Run> run;
        window.set_title(title);
        Launcher(window, loader, data_folder(), last).loop([&](const fs::path& file) {
            run = open_file(file, {}, loader, jobs, diagnostics);
        });
        if (!run) {
            return 0;
        }
        const bool closed = play_in(window, run, loader, {});
        run->finish();
        report(diagnostics);
        if (closed) {
            return 0;
        }
        last = run->loaded().file;
    }
}

} // namespace tickyard
