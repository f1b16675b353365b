// The mover. As in Quake III's `bg_pmove.c`, movement is a function of a body, an intent, the tuning and queries of the
// solids, so players, fighters, the landing check and the solver all move by the same code. A body is a state machine:
// on the ground, in the air, or in a climb whose whole path was checked when it began. The profile picks the rules for
// the first two, and both profiles share the climbs.
//
// The mover keeps nothing outside the `Body`. A climb starts off the ground, and its approach is shorter than the whole
// of it. Moving never raises health.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// A body dropped onto the ground within 2 m above or below a point; if there is none, falling from the point.
Body spawn_body(Vec3 at, float heading, const Tuning& tuning, const Solids& solids);

/// The left stick as the profile reads it: right and forward, with a length of 0 in the dead zone and 1 at most.
Vec2 read_stick(Stick stick, Profile profile);

/// One tick.
void move_body(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids);

/// One tick at an imposed velocity, with no gravity. Walls and floors still stop the body.
void drive_body(Body& body, Vec3 velocity, const Tuning& tuning, const Solids& solids);

/// Moves the body horizontally as far as walls allow, and leaves its velocity alone. It does nothing in a climb.
void shove_body(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids);

/// Stands the body at once on a floor no more than `depth` below. False if there is none.
bool drop_body(Body& body, float depth, const Tuning& tuning, const Solids& solids);

/// Both end any climb. The body stays on the ground unless they move it up or down.
void put_body(Body& body, Vec3 position, const Tuning& tuning);
void set_velocity(Body& body, Vec3 velocity, const Tuning& tuning);

/// Whether the body is going at a sprint, which is what costs stamina.
bool is_sprinting(const Body& body, const Tuning& tuning);

} // namespace tickyard::course
