#include "objects/components/systems.h"
#include "objects/figure/model_clips.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

std::optional<Transform> unscaled(const std::optional<Pose>& pose) {
    return pose ? std::optional(Transform{pose->position, pose->rotation}) : std::nullopt;
}

/// Nothing if its holder has gone, or that one's model is missing.
std::optional<Transform> pose_of_bone(const ScriptContext& context, const Object& object) {
    const Store& store = context.store;
    const Data to = store.get(object, Slot::attached_to);
    const std::string bone = store.text(object, Slot::bone);
    const Object* holder = to.is_nil() ? store.find(object.parent) : store.find(to);
    if (holder == nullptr) {
        const Id id = to.is_text() ? context.terrain.body_named(to.text()).value_or(0) : to.get<Id>();
        if (id >= 0) {
            return std::nullopt;
        }
        return bone.empty() ? unscaled(context.terrain.player_pose(id)) : context.terrain.bone_of(id, bone);
    }
    if (bone.empty()) {
        return unscaled(store.world_pose(*holder));
    }
    const std::string file = store.text(*holder, Slot::mesh);
    const std::shared_ptr<const Model> model = model_of(store, *holder);
    if (!model && !AssetCache::is_asset(file)) {
        throw Error(fmt::format("{} has no model, and so no bone '{}'", holder->description(), bone),
                    "leave out the bone to follow the whole object");
    }
    return model ? std::optional(bone_pose(model_pose_of(store, *holder, *model), node_named(*model, file, bone),
                                           mesh_transform_of(store, *holder, store.parent_pose(*holder))))
                 : std::nullopt;
}

} // namespace

void run_attachments(ScriptContext& context) {
    Store& store = context.store;
    for (const Id id : store.ids_with(Slot::attachment)) {
        const Object& object = store.pin(id);
        std::optional<Transform> bone;
        try {
            bone = pose_of_bone(context, object);
        } catch (const Error& error) {
            throw Error(context.scripts.guess_place('"' + store.text(object, Slot::bone)), error.what(), error.hint());
        }
        if (bone) {
            const Rotation turn = bone->rotation * rotation_of(store.angles(object, Slot::bone_orientation));
            store.move_to(id, widen(bone->position + turn * store.point(object, Slot::bone_offset)));
            store.set(id, Slot::bone_scale, std::abs(bone->scale.z));
            store.set(id, Slot::orientation, angles_of(inverse(store.parent_pose(object)).rotation * turn));
        }
    }
}

} // namespace tickyard::objects
