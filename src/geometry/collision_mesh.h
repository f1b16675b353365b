#pragma once

#include "core/serial_number.h"
#include "geometry/capsule.h"
#include "geometry/tree.h"

namespace tickyard {

/// Static triangles, with ray casts, sweeps and overlap queries that any number of threads may use at once. Where two
/// triangles tie, the first in the list wins, so no answer depends on the shape of the tree.
class CollisionMesh {
public:
    explicit CollisionMesh(std::span<const Triangle> triangles = {});

    std::span<const Triangle> triangles() const { return triangles_; }
    const TriangleTree& tree() const { return tree_; }
    /// The same only for it and its copies.
    std::uint64_t serial() const { return serial_; }

    std::optional<Hit> cast(const Ray& ray) const {
        const TreeHit hit = closest_hit(tree_, ray);
        if (hit.triangle == TreeHit::none) {
            return std::nullopt;
        }
        return hit_of(ray, triangles_[hit.triangle], hit.distance);
    }

    /// Whether `cast` would hit, but quicker.
    bool blocks(const Ray& ray) const { return any_hit(tree_, ray); }

    /// Triangles with any of the `ignore` flags are passed through.
    std::optional<Hit> sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore = 0) const;

    /// In the order of the triangles.
    std::vector<Overlap> overlaps(const Capsule& capsule) const;

private:
    std::vector<Triangle> triangles_;
    TriangleTree tree_;
    std::uint64_t serial_ = serial_number();
};

} // namespace tickyard
