// The clips and the bones of the models that objects and people are drawn as.
#pragma once

#include "formats/model_pose.h"
#include "objects/model/store.h"

namespace tickyard::objects {

/// What a character's clips are for.
enum class ClipRole : std::uint8_t { idle, walk, run, jump, fall, climb, attack, block, hit, die };

constexpr std::array<std::string_view, 10> names_of(ClipRole /*unused*/) {
    return {"idle", "walk", "run", "jump", "fall", "climb", "attack", "block", "hit", "die"};
}

/// By the names that artists usually give. Null if none looks like it.
const Model::Animation* guess_clip(const Model& model, ClipRole role);

/// The role whose clip will do for a character that has none for this one. `idle` gives itself.
ClipRole stand_in_for(ClipRole role);

/// Both throw an Error that lists the known names. `file` is the model's, for that message.
const Model::Animation& clip_named(const Model& model, std::string_view file, std::string_view name);
std::size_t node_named(const Model& model, std::string_view file, std::string_view name);

/// Where a bone is in the world, turned so that a model from the same tool sits on it as it would there.
/// Its scale is the whole model's, since a bone's own often only undoes the units of the tool that made it.
Transform bone_pose(const ModelPose& pose, std::size_t node, const Transform& placed);

/// Null unless it draws one.
std::shared_ptr<const Model> model_of(const Store& store, const Object& object);

/// Of a `rendermesh.hide`, which is one name or a list.
std::vector<std::string> part_names(const Data& hidden);

/// Of an object's model, as its `animation` now has it.
ModelPose model_pose_of(const Store& store, const Object& object, const Model& model);

/// Where its `rendermesh` is, if `outer` is what its pose is local to.
Transform mesh_transform_of(const Store& store, const Object& object, const Pose& outer);

} // namespace tickyard::objects
