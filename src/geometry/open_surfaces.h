#pragma once

#include "tickyard/core/mesh.h"

#include <span>

namespace tickyard {

/// For each triangle of each mesh, whether it is part of a surface that does not close round a solid, such as a plane
/// or a box with no bottom. Corners at one place count as one, even in different meshes.
std::vector<std::vector<bool>> find_open_triangles(std::span<const Mesh* const> meshes);

} // namespace tickyard
