// Movement is a function of a body, an intent, the tuning and the solids. Players, the landing check and the
// benchmark all come through here.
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

/// One tick at a velocity that is not his own, with no gravity. Walls and floors still stop him.
void drive_body(Body& body, Vec3 velocity, const Tuning& tuning, const Solids& solids);

/// Moves him on the level, as far as walls allow, and leaves his velocity alone. It does nothing in a climb.
void shove_body(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids);

/// Stands him at once on a floor no more than `depth` below. False if there is none.
bool drop_body(Body& body, float depth, const Tuning& tuning, const Solids& solids);

/// Both end any climb. He stays on the ground unless they take him up or down.
void put_body(Body& body, Vec3 position, const Tuning& tuning);
void set_velocity(Body& body, Vec3 velocity, const Tuning& tuning);

/// Whether he is going at a sprint, which is what costs stamina.
bool is_sprinting(const Body& body, const Tuning& tuning);

} // namespace tickyard::course
