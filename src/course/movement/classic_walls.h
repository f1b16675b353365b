// How the classic profile's ball meets walls. It has no ceilings, and floors are the ground ray's business.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// The ball of a body on the ground.
Capsule classic_ball(Vec3 feet, const Tuning& tuning);

/// Whether a steep triangle is too low or too thin to stop a walking body.
bool is_skipped_step(const Triangle& triangle, const Tuning& tuning);

/// A level move on the ground. Returns the first wall that it met, if any.
const Triangle* slide_along_walls(Motion& motion, Vec3 move, const Tuning& tuning, const Solids& solids);

/// A move through the air. It notes any floor that the feet pass through.
void fly_past_walls(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
