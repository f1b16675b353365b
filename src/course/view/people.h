#pragma once

#include "course/world.h"

namespace tickyard::course {

Colour player_colour(std::size_t index);

/// Everyone in sight of the scene's camera, with their health bars and what has just hit them. With `hide_watched`, the
/// watched player leaves only a shadow.
void draw_people(Scene& scene, const World& world, const Player& watched);

} // namespace tickyard::course
