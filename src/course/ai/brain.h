#pragma once

#include "course/ai/navigator.h"
#include "course/combat/neighbour_grid.h"

namespace tickyard::course {

/// What every brain sees in one tick.
struct Perception {
    CourseState& state;
    const MoveTable& table;
    const Tuning& tuning;
    Solids solids;
    const NeighbourGrid& crowd;
    Navigator& navigator;
};

/// A fighter's pad for this tick, with the stick in the world's axes. It changes nothing of the fighter but its brain.
Input think(Npc& fighter, const Perception& perception);

// walking.cpp

/// The stick that takes it towards a point, round whatever and whoever is in the way.
Stick head_for(Npc& fighter, Vec3 goal, const Perception& perception);

Stick stick_towards(Vec3 way, float strength);

} // namespace tickyard::course
