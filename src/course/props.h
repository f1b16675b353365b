// Things added to a course while it is played. They are state; what is derived from them here is a cache.
#pragma once

#include "core/field_list.h"
#include "course/bake/bake.h"
#include "geometry/solids.h"

namespace tickyard::course {

inline constexpr std::size_t most_props = 200;

enum class PropKind : std::uint8_t { crate, fence, wall, ramp, stairs, pillar, ball };

constexpr std::array<std::string_view, 7> names_of(PropKind /*unused*/) {
    return {"crate", "fence", "wall", "ramp", "stairs", "pillar", "ball"};
}

struct Prop {
    PropKind kind = PropKind::crate;
    Vec3 at;
    float yaw = 0;

    TICKYARD_FIELDS(kind, at, yaw)
};

/// A prop on the ground a little ahead of someone.
Prop prop_ahead(PropKind kind, Vec3 feet, float heading, float radius, const Solids& solids);

/// A list of props as something to collide with and to draw. It never changes, so clones of a game share it.
class PropSet {
public:
    PropSet(std::span<const Prop> props, const Layout& layout);

    std::span<const Shape> shapes() const { return shapes_; }
    const CollisionMesh& mesh() const { return mesh_; }
    void draw(Scene& scene) const;

private:
    std::vector<Shape> shapes_;
    CollisionMesh mesh_;
    std::vector<Batch> batches_;
};

} // namespace tickyard::course
