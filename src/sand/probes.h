#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// How many atoms of a material there are, and the sums of their places.
struct AtomCount {
    std::int64_t count = 0;
    double x = 0;
    double y = 0;
};

/// In the grid, in flight and in bodies, by code as an unsigned byte.
std::array<AtomCount, 256> atom_counts(const State& state);

} // namespace tickyard::sand
