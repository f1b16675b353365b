// Continuous collision, which keeps a fast body from passing through static ones. It does what b2World::SolveTOI does.
//
// That searches every contact of the world for each impact. But an impact moves one dynamic body, and changes the
// times of that body's pairs alone. So here each body waits in a queue with its earliest impact.
#pragma once

#include "box2d_step/pairs.h"

class b2Island;

namespace tickyard::box2d {

void solve_impacts(b2World& world, Pairs& pairs, const b2TimeStep& step);

/// Lets the static bodies of an island that has been solved join other islands.
void release_static_bodies(b2Island& island);

} // namespace tickyard::box2d
