#pragma once

#include "sim/content.h"

namespace tickyard::objects {

/// What `Game { ... }` says.
struct Settings {
    std::string title;
    std::string id;
    Atmosphere atmosphere;
    std::vector<Control> controls;
    std::vector<KeyChoice> keys;
    std::vector<InputAction> actions;
    bool scales_to_fit = false;
    /// The size of the picture, in a flat game.
    std::optional<Vec2> pixels;
    int players = most_players;
    int fewest_players = 1;
    /// The script chose the sky, so no map does.
    bool own_sky = false;
    /// The script chose the ambient light, so a flat game is lit by it.
    bool own_ambient = false;
    /// For text that names none. Empty for the built-in one.
    std::string font;
};

} // namespace tickyard::objects
