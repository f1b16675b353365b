#pragma once

#include "course/bake/face_grid.h"

namespace tickyard::course {

/// What a face from a file has at its corners. A uv's z is not used.
struct CornerValues {
    std::array<Vec3, 4> uvs;
    std::array<Vec3, 4> colours;
};

/// Adds a face grid's tiles to a mesh, with the shape's tint. With no `own` values, its texture is laid in world space.
/// Where small tiles meet a large one it takes their vertices into its own triangles, so that no crack opens between
/// them.
void stitch(const FaceGrid& face_grid, const std::vector<Tile>& tiles, const Shape& shape, const CornerValues* own,
            Mesh& mesh);

} // namespace tickyard::course
