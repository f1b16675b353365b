// A sand level's ground as boxes, for objects and queries to meet.
//
// A whole world has too many, so they are made a tile at a time, only where something may meet them. A tile keeps the
// atoms that it had when it was first needed, so one of these lasts only until the atoms next move.
#pragma once

#include "geometry/collider_set.h"
#include "sand/bodies/box.h"

#include <map>

namespace tickyard::sand {

class GroundBlocks {
public:
    /// It starts with the ground in these areas.
    GroundBlocks(const Atoms& atoms, std::span<const Area> areas);

    void add_in(Area area);

    /// Adds enough ground to find the first that a shape meets on its way. With no distance, that is any that it
    /// overlaps.
    void add_along(const Convex& shape, Vec3 direction, float distance);

    const ColliderSet& colliders();
    Code code_of(ColliderId block) const { return codes_[static_cast<std::size_t>(block)]; }

private:
    /// Makes them if this is the first time.
    std::span<const Collider> blocks_in(Cell tile);
    void add_blocks(Area tile);

    const Atoms* atoms_;
    /// Where each tile's blocks begin and end in `colliders_`, by its row and column.
    std::map<std::pair<int, int>, std::pair<std::size_t, std::size_t>> tiles_;
    /// A block's id is its index in both.
    std::vector<Collider> colliders_;
    std::vector<Code> codes_;
    ColliderSet set_;
    std::size_t in_set_ = 0;
};

} // namespace tickyard::sand
