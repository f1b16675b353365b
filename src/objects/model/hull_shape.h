// Colliders that are convex hulls: of the points in `collider.hull`, and of the model that a rigid body has.
#pragma once

#include "geometry/mesh_shape.h"
#include "objects/model/data.h"
#include "tickyard/core/mesh.h"

#include <map>
#include <mutex>

namespace tickyard::objects {

inline constexpr std::size_t most_hull_points = 256;

struct HullShape {
    UnitMesh collider;
    std::shared_ptr<const Mesh> mesh;
    /// As it is seen from above.
    std::vector<Vec2> outline;
};

/// The hulls of meshes that outlive it, each made when it is first wanted. Any thread may ask.
class MeshHulls {
public:
    /// The mesh itself if it is flat.
    const UnitMesh& of(const UnitMesh& mesh);

private:
    std::mutex mutex_;
    std::map<const UnitMesh*, std::shared_ptr<const HullShape>> hulls_;
};

/// Nothing unless it is a list of points that enclose something. If all have a z of 0, the shape is a deep prism.
///
/// Equal lists share one shape for as long as any of them lasts. So a cache that holds an equal copy of an object may
/// keep a pointer to it.
std::optional<Data> hull_from(const Data& value);

} // namespace tickyard::objects
