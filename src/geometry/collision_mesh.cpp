#include "geometry/collision_mesh.h"

#include <algorithm>

namespace tickyard {

CollisionMesh::CollisionMesh(std::span<const Triangle> triangles)
    : triangles_(triangles.begin(), triangles.end()), tree_(build_tree(triangles_)) {}

std::optional<Hit> CollisionMesh::sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore) const {
    constexpr float margin = 0.005f; // more than a sweep's tolerance plus rounding at 10 km
    std::optional<Hit> first;
    visit_swept_box(tree_, capsule.bounds().grown(margin), move, [&](std::uint32_t index) {
        const Triangle& triangle = triangles_[index];
        if ((triangle.flags & ignore) != 0) {
            return true;
        }
        const std::optional<Hit> hit = tickyard::sweep(capsule, move, triangle, first ? first->at : 1);
        if (hit && (!first || hit->at < first->at || hit->triangle < first->triangle)) {
            first = hit;
        }
        return true;
    });
    return first;
}

std::vector<Overlap> CollisionMesh::overlaps(const Capsule& capsule) const {
    std::vector<Overlap> found;
    visit_box(tree_, capsule.bounds(), [&](std::uint32_t index) {
        if (const std::optional<Overlap> each = overlap(capsule, triangles_[index])) {
            found.push_back(*each);
        }
        return true;
    });
    std::ranges::sort(found, {}, &Overlap::triangle);
    return found;
}

} // namespace tickyard
