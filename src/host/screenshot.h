#pragma once

#include "core/function_ref.h"
#include "host/window.h"
#include "render/renderer.h"
#include "sim/content.h"

namespace tickyard {

/// Takes pictures of games, at the best quality there is, with no display. Use it on one thread, and while no window
/// is open.
class ScreenshotRenderer {
public:
    /// Waits for the content's light to bake, and hands a PNG to `keep`. If the game's own drawing fails, that is
    /// thrown afterwards.
    void shoot(const Content& content, const Game& game, JobPool& jobs, Size size, const std::string& language,
               FunctionRef<void(std::string)> keep);

    /// A PNG of a flat scene, at its own size.
    std::string shoot(const Scene& scene);

private:
    Window window_ = Window::offscreen();
    Renderer renderer_{Quality::best()};
};

} // namespace tickyard
