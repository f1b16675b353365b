// Smooth noise for generating levels. It is the same on every machine, so a tick may use it.
#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>

namespace tickyard {

struct PerlinNoise {
    std::uint64_t seed = 0;
    /// Each further octave adds detail of half the size and half the strength.
    int octaves = 1;

    /// From -1 to 1, and mostly within 0.5 of zero. Its hills are about 1 wide, and it repeats after 256.
    float at(double x, double y, double z = 0) const;
};

} // namespace tickyard
