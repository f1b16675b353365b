// What the built-in components do on each tick.
#pragma once

#include "objects/turn.h"

namespace tickyard::objects {

/// What each object with `locomotion` stands on, if that is another object.
using Platforms = RecycledMap<Id, Collider>;

/// An object that has just gone further than its own size.
struct Flight {
    Id id = 0;
    /// From its start, by each place where it turned, to its end, as offsets from the start.
    RecycledVector<Vec3> path;
};
using Flights = RecycledVector<Flight>;

/// Before anything has moved in a tick.
Platforms note_platforms(const Turn& turn);

void run_animations(Turn& turn);
void run_tweens(Turn& turn);
Flights run_locomotion(Turn& turn, const Platforms& platforms);

/// Pushes a `pushable` that is within `reach` ahead of a shape which is not an object's, as far as `move` goes into it.
void lean_on(Turn& turn, const Convex& shape, Vec3 move, float reach);

/// Makes what is due.
void run_spawners(Turn& turn);

/// Brings each spawner's `alive` and `objects` up to date.
void count_spawned(Turn& turn);

/// Calls the hooks of users' components that tell of what they have met.
void report_touches(Turn& turn, const Flights& flights);

/// Chooses the active camera, and moves and turns it.
void aim_camera(Turn& turn);

} // namespace tickyard::objects
