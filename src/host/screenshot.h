#pragma once

#include "host/window.h"
#include "render/renderer.h"
#include "sim/content.h"

#include <filesystem>

namespace tickyard {

/// Takes pictures of games, at the best quality there is, with no display. Use it on one thread, and while no window
/// is open.
class Photographer {
public:
    /// Waits for the content's light to bake, and writes a PNG.
    void shoot(const Content& content, const Game& game, JobPool& jobs, Size size, const std::filesystem::path& file,
               const std::string& language = {});

    /// A flat scene, at its own size.
    void shoot(const Scene& scene, const std::filesystem::path& file);

private:
    Window window_ = Window::offscreen();
    Renderer renderer_{Quality::best()};
};

} // namespace tickyard
