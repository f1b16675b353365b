// Shapes as flat faces: what is collided with as it stands, and drawn once it is cut finer.
#pragma once

#include "core/function_ref.h"
#include "course/layout/layout.h"
#include "geometry/collision_mesh.h"
#include "tickyard/sim/scene.h"

#include <span>

namespace tickyard::course {

/// Counter-clockwise from outside. A triangle repeats its last corner.
struct Face {
    std::array<Vec3, 4> corners;
    /// For lighting: they differ on a curved surface.
    std::array<Vec3, 4> normals;
    /// For collision, besides the shape's own.
    std::uint16_t flags = 0;

    bool is_triangle() const { return corners[2] == corners[3]; }
    bool is_curved() const { return normals[0] != normals[2]; }
    Vec3 flat_normal() const { return normalised(cross(corners[1] - corners[0], corners[2] - corners[0])); }
};

/// With its cuts made. Of a mesh, only the faces that are collided with.
void for_each_face(const Shape& shape, FunctionRef<void(const Face&)> visit);

struct FaceHit {
    float distance = infinity;
    Face face;
};

/// The first of a shape's faces along a ray. The distance is infinite if it meets none.
FaceHit first_face(const Shape& shape, const Ray& ray);

/// Adds the edges of its faces, or of a large mesh's box. Those of curved faces are always thin.
void add_outline(std::vector<Line>& lines, const Shape& shape, Colour colour, float width);

/// Before any cuts, and without making them.
std::size_t triangle_count(const Shape& shape);

/// The solid ones' triangles, each knowing its shape's place in the list, counted from `first_index`.
CollisionMesh collision_mesh_of(std::span<const Shape> shapes, std::uint32_t first_index = 0);

/// Adds one shape's triangles.
void add_triangles(const Shape& shape, std::uint32_t index, std::vector<Triangle>& triangles);

/// Whether any of a straight path is inside the box that a shape fills, or on it.
bool path_meets_box(Vec3 from, Vec3 to, const Shape& shape);

} // namespace tickyard::course
