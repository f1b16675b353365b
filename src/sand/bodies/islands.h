// Terrain that nothing holds up. The world's edges hold what touches them, and so does an anchored atom.
#pragma once

#include "sand/bodies/shape.h"

namespace tickyard::sand {

/// An island of this many atoms stays where it is. As a body it would take many ticks' time on every tick.
inline constexpr std::size_t island_size_limit = std::size_t{1} << 20;

/// Anchors each island of at least so many atoms, so that it goes on floating as it was drawn.
void anchor_islands(Atoms& atoms, std::size_t smallest = 1);

/// A fixed atom that has come to lie on powder, liquid or a body is `perched`: it can lose its footing with no fixed
/// atom lost. This keeps that list, and adds a removal under each one whose footing has gone.
void watch_perches(std::vector<Cell>& perched, Atoms& atoms, const Materials& materials,
                   std::vector<RemovedAtom>& removals);

/// Takes the islands that these removals have cut loose out of the grid.
std::vector<Piece> take_islands(Atoms& atoms, std::span<const RemovedAtom> removals);

} // namespace tickyard::sand
