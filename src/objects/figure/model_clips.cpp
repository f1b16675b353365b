#include "objects/figure/model_clips.h"

#include "core/suggest.h"
#include "core/text.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

struct RoleGuess {
    /// The likeliest first, in lower case and with letters only.
    std::array<std::string_view, 4> words;
    ClipRole stand_in;
};

/// In the order of `ClipRole`.
constexpr std::array<RoleGuess, names_of(ClipRole{}).size()> role_guesses{{
    {{"idle", "stand", "breath"}, ClipRole::idle},
    {{"walk", "run", "sprint", "move"}, ClipRole::idle},
    {{"run", "sprint", "jog"}, ClipRole::walk},
    {{"jumpidle", "jumploop", "jump"}, ClipRole::idle},
    {{"falling", "fall"}, ClipRole::jump},
    {{"climb"}, ClipRole::jump},
    {{"punch", "attackmelee", "attack", "kick"}, ClipRole::idle},
    {{"blocking", "block", "guard"}, ClipRole::idle},
    {{"hit", "hurt", "damage"}, ClipRole::idle},
    {{"death", "die", "dead", "dying"}, ClipRole::idle},
}};

/// Blender writes the armature's name first, with a bar after it.
std::string letters_of(std::string_view name) {
    std::string letters = lower_case(name.substr(name.rfind('|') + 1));
    std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
    return letters;
}

const Model::Animation* find_clip(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.clips, name, &Model::Animation::name);
    return found != model.clips.end() ? &*found : nullptr;
}

} // namespace

const Model::Animation* guess_clip(const Model& model, ClipRole role) {
    for (const std::string_view word : role_guesses[static_cast<std::size_t>(role)].words) {
        // The shortest name is the plainest clip: `Running_A`, and not `Running_Strafe_Left`.
        const Model::Animation* best = nullptr;
        std::size_t shortest = std::string::npos;
        for (const Model::Animation& clip : word.empty() ? std::span<const Model::Animation>() : model.clips) {
            if (const std::string letters = letters_of(clip.name);
                letters.find(word) != std::string::npos && letters.size() < shortest) {
                best = &clip;
                shortest = letters.size();
            }
        }
        if (best != nullptr) {
            return best;
        }
    }
    return nullptr;
}

ClipRole stand_in_for(ClipRole role) {
    return role_guesses[static_cast<std::size_t>(role)].stand_in;
}

const Model::Animation& clip_named(const Model& model, std::string_view file, std::string_view name) {
    if (const Model::Animation* clip = find_clip(model, name)) {
        return *clip;
    }
    throw Error(fmt::format("'{}' has no clip '{}'", file, name),
                model.clips.empty() ? "it has none; export it with its animations" : suggest(name, model.clips));
}

std::size_t node_named(const Model& model, std::string_view file, std::string_view name) {
    const auto found = std::ranges::find(model.nodes, name, &Model::Node::name);
    if (found != model.nodes.end()) {
        return static_cast<std::size_t>(found - model.nodes.begin());
    }
    std::vector<std::string_view> names;
    for (const Model::Node& node : model.nodes) {
        if (!node.name.empty()) {
            names.emplace_back(node.name);
        }
    }
    throw Error(fmt::format("'{}' has no bone or part '{}'", file, name),
                names.empty() ? "none of its nodes has a name" : suggestion(name, names));
}

Transform bone_pose(const ModelPose& pose, std::size_t node, const Transform& placed) {
    const Affine bone = Affine::of(placed) * pose.nodes()[node];
    // A bone's axes are the file's, whose top is y and whose front is z.
    const Vec3 front = normalised(bone.axes[2]);
    const float yaw = level(front) == Vec3{} ? 0 : heading_of(front);
    const float pitch = atan2_degrees(front.z, length(level(front)));
    const float roll =
        atan2_degrees(dot(bone.axes[1], direction_of(yaw - 90)), dot(bone.axes[1], direction_of(yaw, pitch + 90)));
    return {bone.origin, rotation_about(up, yaw) * rotation_about({1, 0, 0}, pitch) * rotation_about({0, 1, 0}, roll),
            placed.scale};
}

std::shared_ptr<const Model> model_of(const Store& store, const Object& object) {
    return object.has(Slot::rendermesh) ? store.catalogue().assets().model(store.get(object, Slot::mesh).text())
                                        : nullptr;
}

std::vector<std::string> part_names(const Data& hidden) {
    std::vector<std::string> names;
    for (const Data& each : hidden.is_text() ? std::span(&hidden, 1) : hidden.get<Table>().list) {
        names.push_back(text_of(each));
    }
    return names;
}

ModelPose model_pose_of(const Store& store, const Object& object, const Model& model) {
    ModelPose pose(model);
    if (!object.has(Slot::animation)) {
        return pose;
    }
    // Before its first tick it has no age, and shows the start of its clip.
    const Data age = store.get(object, Slot::clip_age);
    const float blend = store.number(object, Slot::clip_blend);
    const float share = age.is_nil() || blend == 0 ? 1 : eased(age.narrow(), 0, blend);
    pose.blend_in(find_clip(model, store.text(object, Slot::earlier_pose)), store.number(object, Slot::earlier_time),
                  share < 1 ? 1 : 0);
    pose.blend_in(find_clip(model, store.text(object, age.is_nil() ? Slot::animation_clip : Slot::latest_pose)),
                  store.number(object, Slot::clip_time), share);
    return pose;
}

Transform mesh_transform_of(const Store& store, const Object& object, const Pose& outer) {
    const Pose pose = outer * Pose{store.point(object, Slot::mesh_position),
                                   rotation_of(store.angles(object, Slot::mesh_orientation))};
    const float held = object.has(Slot::attachment) ? store.number(object, Slot::bone_scale) : 1;
    return {pose * store.point(object, Slot::mesh_offset), pose.rotation, store.point(object, Slot::scale) * held};
}

} // namespace tickyard::objects
