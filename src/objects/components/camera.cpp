#include "objects/components/systems.h"

#include "objects/camera_rig.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// Of an object, a player or a point.
std::optional<Pose> pose_of_target(const ScriptContext& context, const Data& target) {
    if (const auto* point = target.as<Vector>()) {
        return Pose{point->narrow()};
    }
    const Object* object = context.store.find(target);
    return context.pose_of(object != nullptr ? object->id : target.get<Id>());
}

void keep_in_level(ScriptContext& context, Id camera, Vec3 position) {
    const Data wanted = context.store.get(*context.store.find(camera), Slot::confine);
    std::optional<Vector> size = vector_from(wanted);
    Vec2 corner;
    if (const MapLevel* map = context.scripts.maps.find(context.state.map);
        map != nullptr && !size && wanted.is_true()) {
        size = Vector{map->source->size.x, map->source->size.y, 0};
        corner = map->source->corner;
    }
    if (size) {
        const Vec2 half =
            *context.scripts.settings.pixels * (0.5f / context.store.number(*context.store.find(camera), Slot::zoom));
        context.store.move_to(camera, {corner.x + confine<double>(position.x - corner.x, half.x, size->x),
                                       corner.y + confine<double>(position.y - corner.y, half.y, size->y), 0});
    }
}

/// Only the view comes forward. The object stays where its offset puts it, so what follows from its pose does too.
CameraPull pulled_from_walls(ScriptContext& context, const Object& camera, CameraPull pull, bool cut) {
    constexpr float radius = 0.2f;
    const Data target = context.store.get(camera, Slot::follow);
    const Object* followed = context.store.find(target);
    std::vector<Id> ignored{followed != nullptr ? followed->id : target.get<Id>()};
    for (std::size_t next = 0; followed != nullptr && next < ignored.size(); ++next) {
        std::ranges::copy(context.store.find(ignored[next])->children(), std::back_inserter(ignored));
    }
    const std::optional<Collider> body =
        followed != nullptr ? collider_of(context.store, *followed, false) : std::nullopt;
    const Vec3 pivot = body ? body->shape.centre + up * (body->shape.reach(up) + radius)
                            : pose_of_target(context, target)->position + up * (followed != nullptr ? 1 : 1.4f);
    const Vec3 arm = context.store.world_pose(camera).position - pivot;
    const auto dt = static_cast<float>(context.dt_of(camera));
    const auto clearance = [&](Vec3 from, Vec3 move) {
        const std::optional<CastHit> hit =
            length(move) > 1e-4f ? context.space.block(sphere_at(from, radius), move, {fixture_layer, ignored})
                                 : std::nullopt;
        return hit ? hit->distance / length(move) : 1;
    };
    constexpr float longest_move = 2;
    if (length(pivot - pull.pivot) > longest_move) {
        pull = {.pivot = pivot};
    }
    pull.arm.advance(pivot, arm, cut || dt == 0 ? Vec3{} : (pivot - pull.pivot) / dt, dt, clearance);
    return {pull.arm, normalised(arm) * -pull.arm.pulled, pivot};
}

} // namespace

void aim_camera(ScriptContext& context) {
    Store& store = context.store;
    Id chosen = 0;
    store.for_each_with(Slot::camera,
                        [&](const Object& object) { chosen = store.flag(object, Slot::active) ? object.id : chosen; });
    const bool cut = std::exchange(context.state.camera, chosen) != chosen;
    context.state.cuts += cut ? 1 : 0;
    const CameraPull pull = std::exchange(context.state.camera_pull.value, {});
    if (chosen == 0) {
        return;
    }

    const Object& camera = *store.find(chosen);
    const std::optional<Pose> followed = pose_of_target(context, store.get(camera, Slot::follow));
    const std::optional<Pose> watched = pose_of_target(context, store.get(camera, Slot::look_at));
    const bool aims = store.flag(camera, Slot::aim) && !context.scripts.is_flat();
    const Pose outer = store.parent_pose(camera);
    Vec3 position = store.world_pose(camera).position;
    Vec3 view = watched ? watched->position - position : Vec3{};
    if (followed) {
        const Data given = store.get(camera, Slot::camera_offset);
        Vec3 offset = given.is_nil() && !context.scripts.is_flat() ? Vec3{0, -8, 6} : given.get<Vector>().narrow();
        const bool behind = store.flag(camera, Slot::behind);
        offset = behind ? turned(offset, sin_cos(static_cast<float>(angles_of(followed->rotation).yaw))) : offset;
        const double lag = store.get(camera, Slot::lag).number();
        position = follow(position, followed->position + offset,
                          {cut || lag == 0 ? 1 : static_cast<float>(1 - portable::exp(-context.dt_of(camera) / lag))});
        // One that keeps its bearing also keeps its angle as it trails, or the whole picture would sway.
        view = watched || behind ? watched.value_or(*followed).position - position : -offset;
        store.move_to(chosen, widen(position));
    }
    if (context.scripts.is_flat()) {
        keep_in_level(context, chosen, position);
    } else if (followed && store.flag(*store.find(chosen), Slot::avoid_walls)) {
        context.state.camera_pull.value =
            pulled_from_walls(context, *store.find(chosen), cut ? CameraPull{} : pull, cut);
    }
    if (aims && view != Vec3{}) {
        const Vec3 local = inverse(outer).rotation * view;
        store.set(chosen, Slot::orientation,
                  Angles{level(local) == Vec3{} ? 0 : heading_of(local) + 0.0,
                         atan2_degrees(local.z, length(level(local))) + 0.0, 0});
    }
}

} // namespace tickyard::objects
