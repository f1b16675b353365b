// What the built-in components do on each tick.
#pragma once

#include "objects/turn.h"

namespace tickyard::objects {

/// What each object with `locomotion` stands on, if that is another object.
using Platforms = std::map<Id, Collider>;

/// The objects that have just moved further than their own size, and by how much.
using Flights = std::vector<std::pair<Id, Vec3>>;

/// Before anything has moved in a tick.
Platforms note_platforms(const Turn& turn);

void run_animations(Turn& turn);
void run_tweens(Turn& turn);
Flights run_locomotion(Turn& turn, const Platforms& platforms);

/// Makes what is due.
void run_spawners(Turn& turn);

/// Brings each spawner's `alive` and `objects` up to date.
void count_spawned(Turn& turn);

/// Calls the hooks of users' components that tell of what they have met.
void report_touches(Turn& turn, const Flights& flights);

/// Chooses the active camera, and moves and turns it.
void aim_camera(Turn& turn);

} // namespace tickyard::objects
