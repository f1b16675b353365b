// What an explosion reaches, and what it does to the atoms there.
#pragma once

#include "core/function_ref.h"
#include "sand/atoms/particles.h"

namespace tickyard::sand {

/// The fixed atoms that outlast a blast, each of which shields all that lies behind it. It is made before the blast has
/// changed anything.
class BlastCover {
public:
    /// It answers for points up to `reach` cells from the blast.
    BlastCover(const Blast& blast, float reach, const Atoms& atoms, const Materials& materials);

    /// For anything else that breaks atoms round a point, such as a shot that digs.
    BlastCover(Vec2 at, float reach, const Atoms& atoms, FunctionRef<bool(Cell)> outlasts);

    /// The first such atom on the straight way to a cell, not counting either end. Nothing if the blast gets there.
    std::optional<Cell> shield_of(Cell target) const;

private:
    Cell centre_;
    Area area_;
    /// For each cell of the area, in rows. Empty if it has no shields.
    std::vector<bool> shields_;
};

/// Flings what it can break, lights what can burn, and leaves flames.
void blast_atoms(const Blast& blast, const BlastCover& cover, Atoms& atoms, Particles& particles,
                 const Materials& materials, Noise noise);

} // namespace tickyard::sand
