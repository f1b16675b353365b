#pragma once

#include "formats/gltf_file.h"

namespace tickyard::gltf {

/// Which of a mesh's sets of texture coordinates a material uses, and how it moves them.
struct UvMapping {
    int set = 0;
    Vec2 offset;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};

    bool operator==(const UvMapping&) const = default;
    Vec2 operator()(Vec2 uv) const { return offset + x_axis * uv.x + y_axis * uv.y; }
};

struct ReadMaterial {
    std::shared_ptr<const Paint> paint;
    UvMapping uv;
    /// Its alpha is under its cutoff everywhere.
    bool invisible = false;
};

/// -1 gives the default material.
ReadMaterial read_material(File& file, int index);

} // namespace tickyard::gltf
