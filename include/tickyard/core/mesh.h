#pragma once

#include "tickyard/core/image.h"
#include "tickyard/core/transform.h"

#include <cstdint>
#include <memory>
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

/// The joints of a `Skeleton` that move one vertex, and the share of each. The shares add up to 1.
struct VertexWeights {
    std::array<float, 4> joints{};
    std::array<float, 4> shares{};
};

/// Never changed once it is in a scene: the renderer keeps its copy for as long as anyone holds the mesh.
struct Mesh {
    std::vector<Vertex> vertices;
    /// Three a triangle, counter-clockwise from the front.
    std::vector<std::uint32_t> indices;
    Bounds bounds;
    /// One for each vertex of a mesh that a skeleton bends. Otherwise empty.
    std::vector<VertexWeights> weights;
};

/// Adds one mesh's triangles to another. Neither may have weights.
inline void append(Mesh& mesh, const Mesh& more) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), more.vertices.begin(), more.vertices.end());
    for (const std::uint32_t index : more.indices) {
        mesh.indices.push_back(first + index);
    }
    mesh.bounds.add(more.bounds);
}

/// One pose of a model.
struct Skeleton {
    /// What each joint does to its vertices.
    std::vector<Affine> joints;
    /// Of all the vertices, in this pose.
    Bounds bounds;
};

/// How a surface uses its texture, and what light it gives off.
struct Material {
    enum class Wrap : std::uint8_t { repeat, clamp, mirror };

    /// Across the texture, and down it.
    std::array<Wrap, 2> wrap{};
    /// Its texels are not blended when they are enlarged.
    bool crisp = false;
    /// Texels with less alpha than this are holes.
    float cutoff = 0.5f;
    /// The texture's alpha makes it see-through.
    bool blends = false;
    bool two_sided = false;
    /// It is added in any light, multiplied by its own texture if it has one.
    Vec3 emissive;
    std::shared_ptr<const Image> emissive_texture;
};

} // namespace tickyard
