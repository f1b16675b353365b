// Our side of the `character` case.
#pragma once

#include "yard.h"

namespace tickyard::bench {

/// From a stand, at full stick, in each direction for a second.
struct Wander {
    Vec3 start;
    std::vector<Vec3> directions;
};

std::vector<Wander> make_wanders(const Yard& yard, std::size_t count = 32, std::size_t seconds = 20);

/// Returns where it ends.
Vec3 walk_ours(const Yard& yard, const Wander& wander);

double steps_in(const Yard& yard, const std::vector<Wander>& wanders);

} // namespace tickyard::bench
