// The classic profile: fixed gaits, a ball that slides along walls, and a ray that finds the ground.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

/// Metres below the feet at which the ground ray ends. A deeper drop is a fall.
inline constexpr float classic_snap_down = 0.5f;

enum class Gait : std::uint8_t { stand, walk, jog, run, sprint };

/// The gait whose speed is nearest.
Gait gait_of(float speed, const Tuning& tuning);

/// Ticks from a stand after which the body is under way.
inline constexpr int classic_start_ticks = 13;

/// Puts the feet on the first floor from 1 m above them to `depth` below. False if there is none.
bool snap_to_ground(Motion& motion, const Solids& solids, float depth = classic_snap_down);

void move_classic(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids);

} // namespace tickyard::course
