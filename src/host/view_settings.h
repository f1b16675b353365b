#pragma once

#include "sim/free_camera.h"
#include "tickyard/sim/game.h"

namespace tickyard {

/// How the window looks at the game. None of it is the game's state, so none of it is in a replay.
struct ViewSettings {
    /// While there is one, the devices fly it and the game gets no input.
    std::optional<FreeCamera> free_camera;
    /// Degrees added to the game's field of view.
    float zoom_out = 0;
    std::vector<std::string> layers;
    bool path = false;
    /// The camera of the last picture.
    Camera last_camera;
    Preferences preferences;
    /// As in `Viewer`.
    Vec2 screen{1280, 720};
    bool lists_targets = false;

    /// The free camera starts where the game's one is. A flat game has none.
    void toggle_free_camera() {
        free_camera = free_camera || last_camera.pixels != Vec2{}
                          ? std::nullopt
                          : std::optional(FreeCamera{last_camera.position, last_camera.heading, last_camera.pitch});
    }

    Viewer viewer(int player, Vec2 unsent_look) const {
        return {player, unsent_look,  free_camera ? std::optional(free_camera->lens()) : std::nullopt,
                layers, false,        preferences,
                screen, lists_targets};
    }
};

} // namespace tickyard
