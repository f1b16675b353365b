#pragma once

#include "sand/world.h"

namespace tickyard::sand {

/// How many atoms of a material there are, and the sums of their places.
struct Tally {
    std::int64_t count = 0;
    double x = 0;
    double y = 0;
};

/// In the grid, in flight and in bodies, by code as an unsigned byte.
std::array<Tally, 256> take_census(const State& state);

std::optional<Value> probe_world(const World& world, std::string_view path);

std::vector<std::string> probe_choices(const World& world, std::string_view path);

/// Those that say how a play went.
std::vector<std::string> probes_to_expect(const World& world);

std::string summary_of(const World& world);

} // namespace tickyard::sand
