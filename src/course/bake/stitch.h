#pragma once

#include "course/bake/face_grid.h"

namespace tickyard::course {

/// Adds a face grid's tiles to a mesh, with the shape's tint and world-space texture coordinates. Where small tiles
/// meet a large one it takes their vertices into its own triangles, so that no crack opens between them.
void stitch(const FaceGrid& face_grid, const std::vector<Tile>& tiles, const Shape& shape, Mesh& mesh);

} // namespace tickyard::course
