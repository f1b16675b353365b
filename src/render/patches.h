// A mesh cut into small flat pieces, so that only those in sight need be drawn.
#pragma once

#include "tickyard/core/mesh.h"

#include <array>

namespace tickyard {

struct FacePlane {
    Vec3 point;
    /// Of length 1, or 0 if the face has no area.
    Vec3 normal;

    /// The height of a point over the plane, in units of how far rounding may have put the plane out of place there.
    float clearance_of(Vec3 other) const {
        return dot(other - point, normal) / (1e-3f + 2e-4f * length(other - point));
    }

    bool is_turned_from(Vec3 eye) const { return clearance_of(eye) < -1; }
};

/// Triangles that follow each other in the mesh, lie in one plane and are close together.
struct MeshPatch {
    /// Both count indices.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Bounds bounds;
    FacePlane plane;
};

/// A convex quad that the mesh fills. A triangle repeats a corner.
struct Occluder {
    std::array<Vec3, 4> corners;
    FacePlane plane;
};

struct PatchedMesh {
    /// Each triangle is in one of them, unless the mesh is too detailed to gain by it and there are none.
    std::vector<MeshPatch> patches;
    std::vector<Occluder> occluders;
};

PatchedMesh patches_of(const Mesh& mesh);

} // namespace tickyard
