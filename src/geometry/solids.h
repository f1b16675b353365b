#pragma once

#include "geometry/collision_mesh.h"

#include <memory_resource>

namespace tickyard {

/// Several meshes asked as one: a level, and whatever has been added to it. It owns none of them. On a tie the
/// earlier mesh wins.
class Solids {
public:
    explicit Solids(std::span<const CollisionMesh* const> meshes) : meshes_(meshes) {}

    std::span<const CollisionMesh* const> meshes() const { return meshes_; }

    std::optional<Hit> cast(Ray ray) const;
    bool blocks(const Ray& ray) const;
    std::optional<Hit> sweep(const Capsule& capsule, Vec3 move, std::uint16_t ignore = 0) const;

    /// Whether a point is strictly inside any shape. A shape that is not closed must be two-sided.
    bool contains(Vec3 point) const { return enclosing(point) != nullptr; }

    /// A triangle of the first shape that it is inside, or null.
    const Triangle* enclosing(Vec3 point) const;

private:
    std::span<const CollisionMesh* const> meshes_;
};

/// The triangles in a box, in their meshes' order. A mover gathers them once and then asks many small questions.
/// It stays off the heap unless there are hundreds.
class NearbyTriangles {
public:
    NearbyTriangles(const Solids& solids, const Bounds& box) { gather(solids, box); }
    NearbyTriangles(const NearbyTriangles&) = delete;
    NearbyTriangles& operator=(const NearbyTriangles&) = delete;

    /// Replaces what it holds.
    void gather(const Solids& solids, const Bounds& box);

    auto begin() const { return triangles_.begin(); }
    auto end() const { return triangles_.end(); }

private:
    static constexpr std::size_t usual_most = 512;

    alignas(void*) std::array<std::byte, usual_most * sizeof(void*)> storage_;
    std::pmr::monotonic_buffer_resource memory_{storage_.data(), storage_.size()};
    std::pmr::vector<const Triangle*> triangles_{&memory_};
};

} // namespace tickyard
