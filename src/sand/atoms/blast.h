// What an explosion reaches, and what it does to the atoms there.
#pragma once

#include "core/function_ref.h"
#include "sand/atoms/particles.h"

namespace tickyard::sand {

/// Whether a cell has a fixed atom that a blast leaves where it is.
bool outlasts(const Blast& blast, Cell cell, const Atoms& atoms, const Materials& materials);

/// The cells that stand up to a blast, or to a shot that digs, each of which shields all that lies behind it. It is
/// made before the blast has changed anything.
class BlastCover {
public:
    /// It answers for points up to `reach` cells from the blast.
    BlastCover(Vec2 at, float reach, const Atoms& atoms, FunctionRef<bool(Cell)> shields);

    /// The first such cell on the straight way to a cell, not counting either end. Nothing if the blast gets there.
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
