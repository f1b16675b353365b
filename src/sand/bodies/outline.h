// The terrain's edges as lines, for rigid bodies to collide with. They are traced a tile at a time.
#pragma once

#include "sand/atoms/atoms.h"

namespace tickyard::sand {

inline constexpr int tile_side = 32;

/// A line with the ground on its right as y runs down, and open space on its left. If it is closed, its last point
/// is its first.
using Contour = std::vector<Vec2>;

struct Outline {
    /// Counted in tiles. Those just outside the world have its walls.
    Cell tile;
    /// Which cells were ground, in it and for one cell round it.
    std::array<std::uint64_t, tile_side + 2> ground{};
    /// In the world's cells. One that leaves the tile goes on in the next tile's outline.
    std::vector<Contour> contours;
};

/// A cache: what it gives depends on the grid alone.
class Outlines {
public:
    /// Keeps only the tiles that touch these areas, and traces those that are new or have changed.
    void cover(std::span<const Area> areas, const Atoms& atoms);

    /// By row, and then from the left.
    std::span<const std::shared_ptr<const Outline>> all() const { return all_; }

private:
    std::vector<std::shared_ptr<const Outline>> all_;
};

} // namespace tickyard::sand
