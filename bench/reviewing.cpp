// How long `tickyard review` takes beside the bare stepping of the same sessions, and how its memory grows with them.
#include "race.h"

#include "app/commands.h"
#include "review/play_all.h"
#include "tickyard/core/random.h"
#include "timeline/run.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace tickyard::bench {
namespace {

namespace fs = std::filesystem;

constexpr int session_ticks = 5 * 60 * 60;

/// The rest are copies of these. Neither side gains from that, and recording takes longer than either.
constexpr std::size_t different_sessions = 100;

/// A tester at a keyboard, who turns a few times a second, swings the sword, and starts again after the end.
Input next_input(Random& random, Input held) {
    if (random.whole(0, 24) == 0) {
        held.left = {static_cast<std::int8_t>(100 * random.whole(-1, 1)),
                     static_cast<std::int8_t>(100 * random.whole(-1, 1))};
    }
    held.buttons.set(Button::triangle, random.whole(0, 60) == 0);
    held.buttons.set(Button::start, random.whole(0, 120) == 0);
    return held;
}

/// Calls `step` with each tick's input.
void play_session(std::size_t session, FunctionRef<void(std::span<const Input>)> step) {
    Random random{session + 1};
    Input input;
    for (int tick = 0; tick < session_ticks; ++tick) {
        input = next_input(random, std::move(input));
        step({&input, 1});
    }
}

/// In a process of its own, with its output thrown away. Returns the seconds, and the most megabytes that it held.
std::pair<double, double> measured(const std::function<void(const Library&, const LoadedGame&)>& work) {
    rusage usage{};
    int status = 1;
    const double seconds = seconds_for([&] {
        std::fflush(stdout);
        const pid_t child = fork();
        if (child == 0) {
            const Library library(TICKYARD_SOURCE "/examples");
            Diagnostics diagnostics;
            if (std::freopen("/dev/null", "w", stdout) != nullptr) {
                work(library, library.load(library.find("dungeon", {}), diagnostics));
            }
            std::_Exit(0);
        }
        wait4(child, &status, 0, &usage);
    });
    if (status != 0) {
        throw Error("a part of the benchmark failed");
    }
    return {seconds, static_cast<double>(usage.ru_maxrss) / 1000};
}

fs::path replay_in(const fs::path& folder, std::size_t session) {
    return folder / fmt::format("{:04}.replay", session);
}

void record(const fs::path& folder) {
    measured([&](const Library& /*library*/, const LoadedGame& game) {
        JobPool().for_each(different_sessions, [&](std::size_t session) {
            JobPool alone(1);
            Diagnostics diagnostics;
            Run run(game, Setup{.seed = session}, alone, diagnostics);
            run.record({file_sink(replay_in(folder, session))});
            play_session(session, [&](std::span<const Input> inputs) { run.tick(inputs); });
            run.finish();
        });
    });
}

void step_bare(const LoadedGame& loaded, std::size_t sessions) {
    JobPool().for_each(sessions, [&](std::size_t index) {
        const std::size_t session = index % different_sessions;
        JobPool alone(1);
        const std::unique_ptr<Game> game = loaded.content->start({.seed = session});
        play_session(session, [&](std::span<const Input> inputs) {
            Tick tick{alone};
            game->step(inputs, tick);
        });
    });
}

} // namespace

void print_reviewing() {
    setenv("TICKYARD_RUNTIME", TICKYARD_SOURCE "/build/runtime", 0);
    const review::ScratchFolder scratch(fs::temp_directory_path());
    const fs::path replays = scratch.path() / "replays";
    fmt::print("{:>8} {:>10} {:>10} {:>6} {:>10} {:>10}\n", "sessions", "review s", "bare s", "ratio", "memory MB",
               "page MB");
    record(replays);
    for (const std::size_t sessions : std::array<std::size_t, 2>{100, 1000}) {
        for (std::size_t copy = different_sessions; copy < sessions; ++copy) {
            fs::copy_file(replay_in(replays, copy % different_sessions), replay_in(replays, copy));
        }
        const fs::path out = scratch.path() / fmt::format("report-{}", sessions);
        const auto [seconds, megabytes] = measured([&](const Library& library, const LoadedGame& /*game*/) {
            if (review_replays({.paths = {replays.string()}, .out = out.string(), .json = true}, library) != 0) {
                std::_Exit(1);
            }
        });
        const double bare =
            measured([&](const Library& /*library*/, const LoadedGame& game) { step_bare(game, sessions); }).first;
        fmt::print("{:>8} {:>10.1f} {:>10.1f} {:>6.2f} {:>10.0f} {:>10.1f}\n", sessions, seconds, bare, seconds / bare,
                   megabytes, static_cast<double>(fs::file_size(out / "index.html")) / 1e6);
    }
}

} // namespace tickyard::bench
