#include "objects/space/collider.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {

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
    if (object.is_bound()) {
        return shape_from(store.get(object, Slot::box), store.get(object, Slot::sphere),
                          store.get(object, Slot::capsule), pose, flat);
    }
    return shape_from(object.raw(Slot::box), object.raw(Slot::sphere), object.raw(Slot::capsule), pose, flat);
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
    if (store.flag(object, Slot::one_way)) {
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
