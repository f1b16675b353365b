#pragma once

#include "formats/gltf_materials.h"

namespace tickyard::gltf {

/// One primitive in its node's own axes. If it has weights, their joints count within its skin.
struct ReadPrimitive {
    Mesh mesh;
    std::vector<Model::Morph> morphs;
};

/// With no triangles if it is made of points or lines. `joint_count` is 0 if its node has no skin.
ReadPrimitive read_primitive(File& file, const tinygltf::Primitive& primitive, const UvMapping& uv,
                             std::size_t joint_count);

} // namespace tickyard::gltf
