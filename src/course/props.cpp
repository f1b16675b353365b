#include "course/props.h"

#include "course/layout/faces.h"
#include "sim/grid_texture.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

Shape shape_of(PropKind kind) {
    switch (kind) {
    case PropKind::crate:
        return {.size = {1, 1, 1}, .flags = climb_flag};
    case PropKind::fence:
        return {.size = {3, 0.1f, 1.4f}, .material = fence_material};
    case PropKind::wall:
        return {.size = {3, 1.2f, 2.4f}, .flags = climb_flag};
    case PropKind::ramp:
        return {.kind = ShapeKind::ramp, .size = {2, 3, 1.2f}};
    case PropKind::stairs:
        return {.kind = ShapeKind::stairs, .size = {2, 2.1f, 1.2f}, .divisions = 6};
    case PropKind::pillar:
        return {.kind = ShapeKind::cylinder, .size = {0.8f, 0.8f, 3}, .divisions = 24};
    case PropKind::ball:
        break;
    }
    // With smaller facets than these, a classic body would take each for a step and walk over it.
    return {.kind = ShapeKind::sphere, .size = {1.6f, 1.6f, 1.6f}, .divisions = 12};
}

std::vector<Shape> shapes_of(std::span<const Prop> props) {
    std::vector<Shape> shapes;
    shapes.reserve(props.size());
    for (const Prop& prop : props) {
        shapes.push_back(shape_of(prop));
    }
    return shapes;
}

} // namespace

Shape shape_of(const Prop& prop) {
    Shape shape = shape_of(prop.kind);
    shape.at = prop.at;
    shape.yaw = prop.yaw;
    return shape;
}

Prop prop_ahead(PropKind kind, Vec3 feet, float heading, float radius, const Solids& solids) {
    const Vec3 place = feet + direction_of(heading) * (radius + 1.2f + shape_of(kind).size.y / 2);
    // From above head height, so that a second crate goes on top of the first.
    const std::optional<Hit> ground = solids.cast({place + up * 2.5f, down, 4});
    return {kind, ground ? level(place) + up * ground->triangle->z_at(place) : place, heading};
}

PropSet::PropSet(std::span<const Prop> props, const Layout& layout)
    : shapes_(shapes_of(props)), mesh_(collision_mesh_of(shapes_, static_cast<std::uint32_t>(layout.shapes.size()))),
      batches_(sketch(shapes_, layout.atmosphere)) {}

void PropSet::draw(Scene& scene) const {
    static const auto grid = std::make_shared<const Image>(grid_image({0.2f, 0.72f, 0.8f}));
    for (const Batch& batch : batches_) {
        scene.draws.push_back({.mesh = batch.mesh, .texture = grid, .shading = Shading::baked});
    }
}

} // namespace tickyard::course
