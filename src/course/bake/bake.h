#pragma once

#include "course/layout/layout.h"
#include "geometry/collision_mesh.h"
#include "tickyard/core/jobs.h"

#include <stop_token>

namespace tickyard::course {

/// Faces that share a texture and are near each other: what is drawn, or culled, at once.
struct Batch {
    int texture = Shape::no_texture;
    std::shared_ptr<const Mesh> mesh;
};

/// The shapes with their light in their vertices. The result does not depend on the number of threads. Nothing if it
/// was asked to stop.
std::optional<std::vector<Batch>> bake(const Layout& layout, const CollisionMesh& casters, JobPool& jobs,
                                       const std::stop_token& stop = {});

/// The same with one batch for each shape, in their order.
std::vector<Batch> bake_each(const Layout& layout, const CollisionMesh& casters, JobPool& jobs);

/// The same with no shadows and no occlusion, which takes no time.
std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere);

} // namespace tickyard::course
