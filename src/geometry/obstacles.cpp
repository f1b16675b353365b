#include "geometry/collision_mesh.h"

namespace tickyard {

Obstacles::Obstacles(std::span<const Triangle> triangles) : mesh_(std::make_shared<CollisionMesh>(triangles)) {}

std::optional<Hit> Obstacles::cast(const Ray& ray) const {
    return mesh_->cast(ray);
}

std::optional<Hit> Obstacles::sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore) const {
    return mesh_->sweep(capsule, move, ignore);
}

std::vector<Overlap> Obstacles::overlaps(const Capsule& capsule) const {
    return mesh_->overlaps(capsule);
}

} // namespace tickyard
