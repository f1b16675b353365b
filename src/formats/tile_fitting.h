// The ways in which LDtk fits a patch to a box.
#pragma once

#include "formats/tile_map.h"

#include <array>

namespace tickyard::tilemap {

struct Fitting {
    /// One of LDtk's `tileRenderMode`s. Any other stretches.
    std::string mode;
    /// The point of the patch that goes to the same point of the box, as a share of each.
    Vec2 pivot;
    /// Of a nine-slice: top, right, bottom and left.
    std::array<float, 4> borders{};
};

/// Throws an Error if it would take more than 100,000 tiles.
std::vector<Tile> fit_patch(const Patch& patch, Vec2 corner, Vec2 size, const Fitting& fitting);

} // namespace tickyard::tilemap
