// The built-in meshes. Each fits a cube of side 1 about the origin.
#pragma once

#include "geometry/mesh_shape.h"
#include "tickyard/sim/scene.h"

#include <string_view>

namespace tickyard {

std::vector<std::string_view> shape_names();

/// Null if there is none of that name.
std::shared_ptr<const Mesh> shape_named(std::string_view name);

/// The same as something to collide with.
const UnitMesh* shape_collider(std::string_view name);

} // namespace tickyard
