#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>
#include <vector>

namespace tickyard {

struct Colour {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    bool operator==(const Colour&) const = default;
};

struct Vertex {
    Vec3 position;
    Vec3 normal;
    Vec2 uv;
    Vec3 colour{1, 1, 1};
    /// What falls on it, if its draw is `baked`.
    Vec3 light{1, 1, 1};
};

/// Never changed once it is in a scene: the renderer keeps its copy for as long as anyone holds the mesh.
struct Mesh {
    std::vector<Vertex> vertices;
    /// Three a triangle, counter-clockwise from the front.
    std::vector<std::uint32_t> indices;
    Bounds bounds;
};

} // namespace tickyard
