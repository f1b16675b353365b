#include "course/props.h"

#include "core/transformed.h"
#include "course/layout/faces.h"
#include "sim/grid_texture.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// In the order of `PropKind`.
const std::array<Shape, names_of(PropKind{}).size()> prop_shapes{{
    {.size = {1, 1, 1}, .flags = climb_flag},
    {.size = {3, 0.1f, 1.4f}, .material = fence_material},
    {.size = {3, 1.2f, 2.4f}, .flags = climb_flag},
    {.kind = ShapeKind::ramp, .size = {2, 3, 1.2f}},
    {.kind = ShapeKind::stairs, .size = {2, 2.1f, 1.2f}, .divisions = 6},
    {.kind = ShapeKind::cylinder, .size = {0.8f, 0.8f, 3}, .divisions = 24},
    // With smaller facets than these, a classic body would take each for a step and walk over it.
    {.kind = ShapeKind::sphere, .size = {1.6f, 1.6f, 1.6f}, .divisions = 12},
}};

Shape shape_of(const Prop& prop) {
    Shape shape = prop_shapes[static_cast<std::size_t>(prop.kind)];
    shape.at = prop.at;
    shape.yaw = prop.yaw;
    return shape;
}

} // namespace

Prop prop_ahead(PropKind kind, Vec3 feet, float heading, float radius, const Solids& solids) {
    const Vec3 place = feet + direction_of(heading) * (radius + 1.2f + shape_of({kind}).size.y / 2);
    // From above head height, so that a second crate goes on top of the first.
    const std::optional<Hit> ground = solids.cast({place + up * 2.5f, down, 4});
    return {kind, ground ? level(place) + up * ground->triangle->z_at(place) : place, heading};
}

PropSet::PropSet(std::span<const Prop> props, const Layout& layout)
    : shapes_(transformed(props, shape_of)),
      mesh_(collision_mesh_of(shapes_, static_cast<std::uint32_t>(layout.shapes.size()))),
      batches_(sketch(shapes_, layout.atmosphere)) {}

void PropSet::draw(Scene& scene) const {
    static const auto grid = std::make_shared<const Image>(grid_image({0.2f, 0.72f, 0.8f}));
    for (const Batch& batch : batches_) {
        scene.draws.push_back({.mesh = batch.mesh, .texture = grid, .shading = Shading::baked});
    }
}

} // namespace tickyard::course
