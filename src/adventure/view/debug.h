#pragma once

#include "adventure/world.h"
#include "sim/inspectable.h"
#include "tickyard/sim/game.h"

namespace tickyard::adventure {

std::vector<DebugPage> debug_pages_of(const World& world);

void draw_debug_layers(Scene& scene, const Viewer& viewer, const World& world);

/// The thing at a point of the room, or else the room.
Pick pick_in(const World& world, Vec2 point);

} // namespace tickyard::adventure
