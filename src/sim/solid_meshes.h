// Small smooth meshes for things that move. Each is made on first use and then shared.
#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// Spins an outline, which goes from the bottom up in the xz plane, round the z axis.
std::shared_ptr<const Mesh> lathe(const std::vector<Vertex>& outline, std::uint32_t segments);

/// Their corners go counter-clockwise from the front. A texture fills the quad.
void add_flat_triangle(Mesh& mesh, Vec3 a, Vec3 b, Vec3 c);
void add_flat_quad(Mesh& mesh, Vec3 corner, Vec3 across, Vec3 upward);

/// Of side 1, about the z axis.
std::shared_ptr<const Mesh> make_box_mesh(float bottom);

/// Hangs down -z from the origin: a cone of `length` with a ball at each end.
std::shared_ptr<const Mesh> make_limb_mesh(float top_radius, float bottom_radius, float length);

/// Eight faces, reaching 1 along each axis.
const std::shared_ptr<const Mesh>& diamond_mesh();

/// The side of a cylinder of radius 1 and height 1 that stands on the origin, seen from inside and out.
const std::shared_ptr<const Mesh>& tube_mesh();

} // namespace tickyard
