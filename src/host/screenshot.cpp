#include "host/screenshot.h"

#include "core/png.h"
#include "host/devices.h"
#include "sim/smoke_test.h"

namespace tickyard {

void ScreenshotRenderer::shoot(const Content& content, const Game& game, JobPool& jobs, Size size,
                               const std::string& language, FunctionRef<void(std::string)> keep) {
    content.prepare_view(jobs, never_interrupt);
    std::vector<Scene> panes(static_cast<std::size_t>(game.screens()));
    std::optional<Error> failure;
    for (std::size_t pane = 0; pane < panes.size() && !failure; ++pane) {
        failure = try_view(game, panes[pane], {.player = static_cast<int>(pane)});
    }
    if (const std::unique_ptr<Interface> interface = content.info().make_interface()) {
        Devices devices(1);
        devices.set_key_map(KeyMap::of(content.info()));
        DeviceState device_state = devices.device_state(0);
        device_state.language = language;
        interface->draw(panes.front(), game, 0, device_state);
    }
    renderer_.draw(panes, {}, size);
    keep(encode_png(renderer_.read_pixels()));
    failure = failure ? failure : renderer_.shader_fault();
    if (failure) {
        throw Error(*failure);
    }
}

std::string ScreenshotRenderer::shoot(const Scene& scene) {
    renderer_.draw(scene, {static_cast<int>(scene.camera.pixels.x), static_cast<int>(scene.camera.pixels.y)});
    return encode_png(renderer_.read_pixels());
}

} // namespace tickyard
