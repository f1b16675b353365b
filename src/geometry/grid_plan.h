// Draws a passability grid as a map.
#pragma once

#include "tickyard/core/image.h"
#include "tickyard/geometry/grid.h"

namespace tickyard {

/// A line that someone in a cell may not cross.
struct Barrier {
    Vec2 from;
    Vec2 to;
    /// It can be crossed from the other side: the foot of a drop.
    bool one_way = false;
};

/// Each lies just inside the cell. A blocked cell of `bits` is crossed out, and `mesh` has none.
std::vector<Barrier> barriers_of(const PassabilityGrid& grid, GridCell cell);

/// From above, with +y at the top. Throws an Error if a pixel a cell is too large a picture.
Image plan_of(const PassabilityGrid& grid);

} // namespace tickyard
