#include "objects/space/collider.h"

#include "geometry/mesh_shape.h"
#include "objects/model/hull_shape.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// A cylinder, a hull, or a mesh that it names or draws. Few colliders are those.
std::optional<Convex> rare_shape(const Store& store, const Object& object, Pose pose, bool flat) {
    if (const Data cylinder = store.get(object, Slot::cylinder); !cylinder.is_nil()) {
        const float radius = std::max(cylinder["radius"].narrow(), 1e-4f);
        return flat ? sphere_at(level(pose.position), radius)
                    : cylinder_at(pose, radius, cylinder["half_height"].narrow());
    }
    if (const Data points = store.get(object, Slot::hull); points.get<Table>().hull) {
        return points.get<Table>().hull->collider.at({flat ? level(pose.position) : pose.position, pose.rotation},
                                                     {1, 1, 1});
    }
    std::string name = store.text(object, Slot::collider_mesh);
    const bool drawn = object.has(Slot::rendermesh);
    const bool needs_shape =
        store.flag(object, Slot::solid) || store.flag(object, Slot::one_way) || body_of(store, object) != nullptr;
    if (flat || (name.empty() && !(drawn && needs_shape))) {
        return std::nullopt;
    }
    name = name.empty() ? store.text(object, Slot::mesh) : name;
    const Vec3 scale = drawn ? store.point(object, Slot::scale) : Vec3{1, 1, 1};
    const Vec3 half = absolute(scale) / 2;
    pose.position = pose * (drawn ? store.point(object, Slot::mesh_offset) : Vec3{});
    if (name == "mannequin") {
        return capsule_at({pose * (up * (1.8f * half.z)), pose.rotation}, std::max(0.6f * half.z, 1e-4f),
                          1.2f * half.z);
    }
    if (name == "sphere" && half.x > 0 && half == Vec3{half.x, half.x, half.x}) {
        return sphere_at(pose.position, half.x);
    }
    if (name == "cylinder" && half.x == half.y) {
        return cylinder_at(pose, half.x, half.z);
    }
    // A model that is missing is drawn as a box too.
    const UnitMesh* mesh = name != "box" ? store.catalogue().assets().collider(name) : nullptr;
    // Walkers and queries must meet the shape that the solver does.
    mesh = mesh != nullptr && body_of(store, object) != nullptr ? &store.catalogue().hull_of(*mesh) : mesh;
    return mesh != nullptr ? mesh->at(pose, scale) : box_at(pose, half);
}

} // namespace

std::optional<Convex> shape_from(const Data& box, const Data& sphere, const Data& capsule, Pose pose, bool flat) {
    if (flat) {
        pose.position.z = 0;
    }
    if (!box.is_nil()) {
        // A flat box is deeper than it is wide, so that the shortest way apart is always in the plane.
        const Vec3 half = box.get<Vector>().narrow();
        return box_at(pose, flat ? level(half) + up * (half.x + half.y + 1) : half);
    }
    if (!sphere.is_nil()) {
        return sphere_at(pose.position, sphere.narrow());
    }
    if (capsule.is_nil()) {
        return std::nullopt;
    }
    if (flat) {
        pose.rotation = pose.rotation * rotation_about({1, 0, 0}, 90);
    }
    return capsule_at(pose, std::max(capsule["radius"].narrow(), 1e-4f), capsule["half_height"].narrow());
}

std::optional<Convex> own_shape(const Store& store, const Object& object, const Pose& pose, bool flat) {
    if (!object.has(Slot::collider)) {
        return std::nullopt;
    }
    const std::optional<Convex> usual =
        object.is_bound()
            ? shape_from(store.get(object, Slot::box), store.get(object, Slot::sphere),
                         store.get(object, Slot::capsule), pose, flat)
            : shape_from(object.raw(Slot::box), object.raw(Slot::sphere), object.raw(Slot::capsule), pose, flat);
    return usual ? usual : rare_shape(store, object, pose, flat);
}

std::optional<Collider> collider_of(const Store& store, const Object& object, bool flat) {
    if (!object.has(Slot::collider) || !store.flag(object, Slot::collider_enabled)) {
        return std::nullopt;
    }
    Pose pose = store.world_pose(object);
    // Adding zero turns -0 into 0.
    pose.position += Vec3{};
    if (const Vec3 offset = store.point(object, Slot::collider_offset); offset != Vec3{}) {
        pose.position = pose * offset;
    }
    const std::optional<Convex> shape = own_shape(store, object, pose, flat);
    const auto layers = static_cast<std::uint64_t>(store.whole(object, Slot::layer));
    std::uint64_t kinds = object_layer;
    if (body_of(store, object) != nullptr) {
        kinds |= is_solid(store, object) ? solid_layer | body_layer : 0;
    } else if (store.flag(object, Slot::one_way)) {
        kinds |= one_way_layer;
    } else if (store.flag(object, Slot::solid)) {
        kinds |= solid_layer | (object.has(Slot::locomotion) ? 0 : fixture_layer);
    }
    if (object.has(Slot::locomotion)) {
        kinds |= mover_layer | (store.flag(object, Slot::pushable) ? pushable_layer : 0) |
                 (store.number(object, Slot::spacing) > 0 ? spaced_layer : 0);
    }
    return shape ? std::optional(Collider{object.id, *shape, layers | kinds}) : std::nullopt;
}

} // namespace tickyard::objects
