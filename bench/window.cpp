// What a user waits for: the first frame, the light, a reload, and each frame after that.
#include "window.h"

#include "race.h"

#include "app/library.h"
#include "core/disk.h"
#include "host/play_window.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tickyard::bench {
namespace {

namespace fs = std::filesystem;

double milliseconds_for(const std::function<void()>& work) {
    return 1000 * seconds_for(work);
}

/// The mean, for a player who runs in a wide circle.
double tick_milliseconds(const Content& content) {
    constexpr int ticks = 300;
    JobPool alone(1);
    const std::unique_ptr<Game> game = content.start({});
    const std::array inputs{Input{.left = {30, 100}}};
    return milliseconds_for([&] {
               for (int count = 0; count < ticks; ++count) {
                   Tick tick{alone};
                   game->step(inputs, tick);
               }
           }) /
           ticks;
}

void measure(std::string_view name, const fs::path& folder) {
    const Library library(folder);
    const fs::path file = library.find(".", folder);
    Diagnostics diagnostics;
    JobPool jobs;
    std::optional<Run> run;
    std::optional<Window> window;
    std::optional<PlayWindow> play;
    const auto frame = [&] {
        play->frame();
        glFinish();
    };

    const double first_frame = milliseconds_for([&] {
        const LoadedGame loaded = library.load(file, diagnostics);
        if (!loaded.content) {
            throw std::runtime_error(diagnostics.describe());
        }
        run.emplace(loaded, Setup{}, jobs, diagnostics);
        window.emplace(loaded.content->info().title, Size{});
        play.emplace(*window, *run, library, "en");
        frame();
    });
    const double lit = first_frame + milliseconds_for([&] {
                           while (play->session().is_baking()) {
                               frame();
                           }
                       });

    std::vector<double> frames(61);
    std::ranges::generate(frames, [&] { return milliseconds_for(frame); });
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);

    std::vector<double> reloads(5);
    std::ranges::generate(reloads, [&] {
        const int loads = play->session().loads();
        write_file(file, read_file(file) + "\n");
        const double taken = milliseconds_for([&] {
            while (play->session().loads() == loads) {
                frame();
            }
        });
        while (play->session().is_baking()) {
            frame();
        }
        return taken;
    });
    fmt::print("{:<18} {:>11.0f} {:>8.0f} {:>8.0f} {:>8.1f} {:>8.4f} {:>8}\n", name, first_frame, lit, median(reloads),
               median(frames), tick_milliseconds(run->content()), usage.ru_maxrss / 1024);
}

} // namespace

OpenDocuments::OpenDocuments() : folder_(fs::temp_directory_path() / fmt::format("tickyard-bench-{}", getpid())) {
    fs::create_directories(folder_);
}

OpenDocuments::~OpenDocuments() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void print_window_heading() {
    fmt::print("{:<18} {:>11} {:>8} {:>8} {:>8} {:>8} {:>8}\n", "times in ms", "first frame", "lit", "reload", "frame",
               "tick", "peak MB");
}

void print_window_row(std::string_view name, const fs::path& folder) {
    std::fflush(stdout);
    // Each pays for loading the graphics driver, and has a peak of memory of its own.
    const pid_t child = fork();
    if (child == 0) {
        setenv("XDG_DATA_HOME", (folder.parent_path() / "data").c_str(), 1);
        setenv("SDL_AUDIODRIVER", "dummy", 1);
        if (!has_display()) {
            setenv("SDL_VIDEODRIVER", "offscreen", 1);
        }
        try {
            measure(name, folder);
        } catch (const std::exception& error) {
            fmt::print(stderr, "{}\n", error.what());
            _exit(1);
        }
        std::fflush(stdout);
        _exit(0);
    }
    if (int status = 0; waitpid(child, &status, 0) != child || status != 0) {
        throw std::runtime_error(fmt::format("{} could not be measured", name));
    }
}

void print_examples() {
    const OpenDocuments workbench;
    print_window_heading();
    for (const auto& [name, file] : Library(TICKYARD_SOURCE "/examples").examples()) {
        fs::copy(file.parent_path(), workbench.folder() / name, fs::copy_options::recursive);
        print_window_row(name, workbench.folder() / name);
    }
}

} // namespace tickyard::bench
