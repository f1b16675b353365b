// What the built-in components do on each tick.
#pragma once

#include "objects/turn.h"

namespace tickyard::objects {

/// What each object with `locomotion` stands on, if that is another object.
using Platforms = std::map<Id, Collider>;

/// Before anything has moved in a tick.
Platforms note_platforms(const Turn& turn);

void run_animations(Turn& turn);
void run_locomotion(Turn& turn, const Platforms& platforms);

/// Makes what is due.
void run_spawners(Turn& turn);

/// Brings each spawner's `alive` and `objects` up to date.
void count_spawned(Turn& turn);

/// Calls the `on_touch` and `on_player` of users' components.
void report_touches(Turn& turn);

/// Chooses the active camera, and moves and turns it.
void aim_camera(Turn& turn);

} // namespace tickyard::objects
