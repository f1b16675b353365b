// One tick of the falling-sand automaton. Like Noita's it works in chunks and visits only what is dirty, but it plans
// its moves before it makes them. First each column falls. Then reactions and sideways moves are chosen, all from that
// same grid. Then one thread makes them, the reactions in a random order, each only if its atoms are still there.
//
// Random bits are a hash of the tick and the cell, and no two reactions have the same priority, so the result does not
// depend on threads. A row is dirty whenever it has changed or a move is open in it, and a strip sleeps only with no
// dirty row, so skipping what sleeps does not change the result either.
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
    /// The owner of the shot that made it, or 0.
    std::int32_t owner = 0;
};

/// Adds the explosions that its reactions call for to `blasts`.
void update(Atoms& atoms, const Materials& materials, Noise noise, JobPool& jobs, std::vector<Blast>& blasts);

} // namespace tickyard::sand
