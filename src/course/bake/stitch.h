#pragma once

#include "course/bake/patch.h"

namespace tickyard::course {

/// Adds a patch's tiles to a mesh, with the shape's tint and world-space texture coordinates. Where small tiles meet a
/// large one it takes their vertices into its own triangles, so that no crack opens between them.
void stitch(const Patch& patch, const std::vector<Tile>& tiles, const Shape& shape, Mesh& mesh);

} // namespace tickyard::course
