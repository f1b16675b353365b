// A mesh's surface, sorted for the bake. A large triangle needs a grid of lit vertices, as a shape's face does. A small
// one is lit at its own corners, which it shares with its neighbours.
#pragma once

#include "course/bake/stitch.h"

namespace tickyard::course {

struct LargeFace {
    Face face;
    CornerValues values;
};

/// Small triangles that are near each other.
struct DetailMesh {
    Mesh mesh;
    /// For each vertex, the first corner of a triangle that it is part of.
    std::vector<std::uint32_t> triangles;

    void light_vertex(std::size_t index, const Lighting& lighting);
};

struct MeshPieces {
    std::vector<LargeFace> faces;
    std::vector<DetailMesh> details;
};

/// The side of the squares that faces are batched by, m.
inline constexpr float batch_size = 48;

/// The surface is in the world. A triangle with an edge that is longer than `longest_small` is large. The back of a
/// two-sided one is added, where it could be seen.
MeshPieces pieces_of(const ModelSurface& surface, float longest_small, const CollisionMesh& casters);

} // namespace tickyard::course
