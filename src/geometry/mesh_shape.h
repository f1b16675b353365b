// A shape that is a mesh: a `Convex` box, with triangles that run from -1 to 1 along each of its axes.
//
// Whatever only needs to know roughly where a shape is sees the box. Rays, sweeps and contacts go on to the triangles.
// Those are tested against boxes and round shapes only, so where two meshes meet, one is stood in for by boxes: a
// cylinder by a fan of them that fills it exactly, and any other by its bounds.
#pragma once

#include "core/function_ref.h"
#include "geometry/contact.h"
#include "geometry/solids.h"

namespace tickyard {

/// It has 16 sides, each `radius` from its axis.
Convex cylinder_at(const Pose& pose, float radius, float half_height);

bool is_cylinder(const Convex& shape);

/// Triangles that were squeezed to run from -1 to 1, and the box that they came from.
class UnitMesh {
public:
    explicit UnitMesh(std::vector<Triangle> triangles);

    /// Stretched along its own axes, and then placed.
    Convex at(const Pose& pose, Vec3 scale) const;

private:
    Bounds bounds_;
    CollisionMesh mesh_;
};

/// Its own triangles that may touch a box of the world, in the mesh's order.
void for_each_triangle_near(const Convex& shape, const Bounds& box, FunctionRef<void(const Triangle&)> visit);

/// In the world.
Triangle placed_triangle(const Convex& shape, const Triangle& own);

/// The boxes that stand in for a mesh.
void for_each_stand_in(const Convex& shape, FunctionRef<void(const Convex&)> visit);

/// The first face along a ray, even from inside.
std::optional<Hit> cast_at_triangles(const Ray& ray, const Convex& shape);

// These take over from the functions of the same job, when a shape that they are given has a mesh.

std::optional<Hit> intersect_mesh(const Ray& ray, const Convex& shape);
std::optional<Hit> sweep_meshes(const Convex& moving, Vec3 move, const Convex& still);
std::optional<Contact> contact_meshes(const Convex& a, const Convex& b);

} // namespace tickyard
