#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// The camera and all that is in the room. Words are left to the interface, which knows the player's language.
void draw_room(Scene& scene, const World& world);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world);

/// Where the left edge of the picture is in the room.
float scroll_of(const World& world);

} // namespace tickyard::adventure
