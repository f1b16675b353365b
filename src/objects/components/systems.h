// What the built-in components do on each tick.
#pragma once

#include "objects/turn.h"

namespace tickyard::objects {

void run_animations(Turn& turn);
void run_tweens(Turn& turn);
/// Those of the scripts' own tables.
void run_field_tweens(Turn& turn);

/// The solids that have moved so far push and carry those with `locomotion`, and then each of those makes its own move.
void run_locomotion(Turn& turn);

/// Pushes a `pushable` that is within `reach` ahead of a shape which is not an object's, as far as `move` goes into it.
void lean_on(Turn& turn, const Convex& shape, Vec3 move, float reach);

/// Makes what is due.
void run_spawners(Turn& turn);

/// Brings each spawner's `alive` and `objects` up to date.
void count_spawned(Turn& turn);

/// Those of all the objects that have moved, or none if no script listens for touches.
std::vector<Trail> trails_for_touches(Turn& turn);

/// Calls the hooks of users' components that tell of what they have met, at the end of the tick or on the way there.
void report_touches(Turn& turn, std::vector<Trail> trails);

/// Chooses the active camera, and moves and turns it.
void aim_camera(Turn& turn);

} // namespace tickyard::objects
