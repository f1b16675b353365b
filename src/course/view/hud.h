#pragma once

#include "course/world.h"

namespace tickyard::course {

/// Draws a player's bars, the goals and the clock, the choices in a hold, and a banner on dying or finishing.
Overlay player_hud(const World& world, const Player& player, Vec2 screen);

/// The free camera's place, ready to be typed into a `view` line.
Overlay flying_hud(std::string_view view, const Camera& camera);

} // namespace tickyard::course
