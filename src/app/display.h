// What a command needs in order to show its work. display.cpp does it with a terminal and OpenGL, and
// web/tools/surroundings.cpp in a page's worker, which has neither.
#pragma once

#include "tickyard/sim/scene.h"

#include <chrono>
#include <filesystem>

namespace tickyard {

/// On a terminal it is one line that changes. In a log it is a line every few seconds. A page has its own bar.
class ProgressBar {
public:
    ProgressBar();

    /// It may be called as often as is convenient, and skips the calls that come too soon.
    void show(std::int64_t done, std::int64_t total, const std::string& text);
    static void clear();

private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point next_;
};

/// A PNG of a flat scene, at its own size. Throws an Error if this machine cannot draw.
std::string png_of_flat_scene(const Scene& scene);

struct PlayOptions;

/// Only a page's worker has this. It asks the page to play what `play` would open a window for.
void play_in_page(const PlayOptions& options, const std::filesystem::path& game);

} // namespace tickyard
