// One tick of the grid. Columns fall, each by itself; then reactions and sideways moves are chosen, all from that same
// grid; then they are made, in an order that is drawn by lot. So the result does not depend on how the work is shared
// out, or on which parts were passed over as asleep.
#pragma once

#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"
#include "tickyard/core/jobs.h"

namespace tickyard::sand {

/// In cells.
inline constexpr float widest_blast = 128;

struct Blast {
    Vec2 at;
    float radius = 0;
    /// What it can break, by `Material::strength`.
    float power = 4;
    /// Of the shot that made it, or 0.
    std::int32_t owner = 0;
};

/// Adds the explosions that its reactions call for to `blasts`.
void update(Atoms& atoms, const Materials& materials, Noise noise, JobPool& jobs, std::vector<Blast>& blasts);

} // namespace tickyard::sand
