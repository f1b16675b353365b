// A glTF file's nodes, skins and clips, put together as a model.
//
// In a model that has clips every vertex has weights: one that is not skinned follows its own node, as its only joint.
// One shader then plays clips of both sorts. In a model with none, each vertex is moved to where it belongs.
#include "formats/gltf.h"

#include "core/text.h"
#include "formats/gltf_meshes.h"
#include "formats/model_pose.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>

#include <numbers>

namespace tickyard::gltf {
namespace {

constexpr std::size_t most_triangles = 4'000'000;
constexpr std::size_t most_nodes = 100'000;
/// OpenGL ES promises a texture of 2048 rows, and a joint takes one.
constexpr std::size_t most_joints = 2048;
/// With more parts than this, a model that has no clips has those of one material joined, to be drawn at once.
constexpr std::size_t most_loose_parts = 64;

/// glTF's top is +y, and its front is +z.
constexpr Affine z_up{{{{-1, 0, 0}, up, {0, 1, 0}}}, {}};

template <class Number>
Affine matrix_at(const std::vector<Number>& numbers, std::size_t first) {
    return {{three(numbers, first), three(numbers, first + 4), three(numbers, first + 8)}, three(numbers, first + 12)};
}

template <class Number>
Rotation rotation_at(const std::vector<Number>& numbers, std::size_t first) {
    return numbers.size() >= first + 4 ? Rotation{three(numbers, first), three(numbers, first + 1).z} : Rotation{};
}

/// What the end of a node's name asks for, as Godot reads it.
enum class Suffix : std::uint8_t { none, collision, only_collision, left_out };

Suffix suffix_of(std::string_view name) {
    // Blender numbers its copies.
    const std::string plain = lower_case(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
    const std::size_t mark = plain.find_last_of("-_$");
    const std::string word = mark != std::string::npos ? plain.substr(mark + 1) : "";
    return word == "col" || word == "convcol"           ? Suffix::collision
           : word == "colonly" || word == "convcolonly" ? Suffix::only_collision
           : word == "noimp"                            ? Suffix::left_out
                                                        : Suffix::none;
}

class ModelReader {
public:
    explicit ModelReader(File& file) : file_(file), json_(file.json), places_(json_.nodes.size()) {}

    Model read() {
        add_nodes();
        resting_ = ModelPose(model_).nodes();
        for (const auto& [place, node] : in_scene_) {
            add_parts(place, *node);
        }
        if (model_.parts.empty()) {
            throw Error("it has no triangles");
        }
        for (const tinygltf::Animation& animation : json_.animations) {
            add_clip(animation);
        }
        if (model_.clips.empty() && model_.parts.size() > most_loose_parts) {
            join_parts();
        }
        model_.rest = ModelPose(model_).skeleton();
        for (const Model::Part& part : model_.parts) {
            const Bounds bounds = mesh_at_rest(model_, part)->bounds;
            require(length_squared(bounds.low) + length_squared(bounds.high) < 1e24f, "a corner is out of range");
            model_.bounds.add(part.drawn ? bounds : Bounds{});
        }
        model_.warnings.assign(file_.warnings.begin(), file_.warnings.end());
        return std::move(model_);
    }

private:
    bool is_animated() const { return !json_.animations.empty(); }

    /// A skin or a clip may name nodes that are outside the scene, so those are added too.
    void add_nodes() {
        model_.nodes.push_back({.matrix = z_up});
        if (!json_.scenes.empty()) {
            for (const int node : item(json_.scenes, std::max(json_.defaultScene, 0)).nodes) {
                add_node(node, 0, true, 0);
            }
        }
        std::set<int> children;
        for (const tinygltf::Node& node : json_.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        for (int node = 0; node < std::ssize(json_.nodes); ++node) {
            if (item(places_, node) == 0 && !children.contains(node)) {
                add_node(node, 0, json_.scenes.empty(), 0);
            }
        }
    }

    std::size_t new_node(Model::Node node) {
        if (model_.nodes.size() >= most_nodes) {
            throw Error(fmt::format("it has more than {} nodes", most_nodes), "join its objects before you export it");
        }
        model_.nodes.push_back(std::move(node));
        return model_.nodes.size() - 1;
    }

    void add_node(int index, std::size_t parent, bool in_scene, int depth) {
        require(depth < 200, "its nodes form a loop");
        const tinygltf::Node& node = item(json_.nodes, index);
        Model::Node made{node.name.substr(0, 200),
                         parent,
                         {three(node.translation, 0), rotation_at(node.rotation, 0), three(node.scale, 0, {1, 1, 1})},
                         node.matrix.size() == 16 ? std::optional(matrix_at(node.matrix, 0)) : std::nullopt,
                         weights_of(node)};
        const std::size_t place = places_[static_cast<std::size_t>(index)] = new_node(std::move(made));
        const Suffix suffix = suffix_of(node.name);
        in_scene = in_scene && suffix != Suffix::left_out;
        if (in_scene && node.mesh >= 0) {
            has_suffixes_ = has_suffixes_ || suffix != Suffix::none;
            add_instances(place, node);
        }
        if (in_scene && node.light >= 0) {
            add_lamp(place, item(json_.lights, node.light));
        }
        for (const int child : node.children) {
            add_node(child, place, in_scene, depth + 1);
        }
    }

    std::vector<float> weights_of(const tinygltf::Node& node) const {
        if (node.mesh < 0) {
            return {};
        }
        const tinygltf::Mesh& mesh = item(json_.meshes, node.mesh);
        std::vector<float> weights;
        for (const double weight : node.weights.empty() ? mesh.weights : node.weights) {
            weights.push_back(static_cast<float>(std::clamp(weight, -1e6, 1e6)));
        }
        weights.resize(mesh.primitives.empty() ? 0 : mesh.primitives.front().targets.size());
        file_.sources.spend(weights.size() * sizeof(float));
        return weights;
    }

    /// Of a node's mesh. There is one, unless the node has EXT_mesh_gpu_instancing.
    void add_instances(std::size_t place, const tinygltf::Node& node) {
        const tinygltf::Value& attributes = member(node.extensions, "EXT_mesh_gpu_instancing", "attributes");
        const auto numbers = [&](const char* name, int width) {
            const tinygltf::Value& accessor = member(attributes, name);
            return accessor.IsInt() ? file_.numbers(accessor.GetNumberAsInt(), width) : std::vector<float>();
        };
        const std::vector<float> positions = numbers("TRANSLATION", 3);
        const std::vector<float> rotations = numbers("ROTATION", 4);
        const std::vector<float> scales = numbers("SCALE", 3);
        const std::size_t count = std::max({positions.size() / 3, rotations.size() / 4, scales.size() / 3});
        if (count == 0) {
            in_scene_.emplace_back(place, &node);
        }
        for (std::size_t at = 0; at < count; ++at) {
            const Transform own{three(positions, 3 * at), rotation_at(rotations, 4 * at),
                                three(scales, 3 * at, {1, 1, 1})};
            in_scene_.emplace_back(new_node({model_.nodes[place].name, place, own, {}, weights_of(node)}), &node);
        }
    }

    /// Exporters disagree by a factor of fifty about what an intensity means, so it is not used.
    void add_lamp(std::size_t node, const tinygltf::Light& light) {
        constexpr float usual_range = 10;
        if (light.type != "point" && light.type != "spot") {
            file_.warnings.insert("its sun is ignored; a layout has a `sun` line for that");
            return;
        }
        const double angle = light.type == "spot" ? light.spot.outerConeAngle * 360 / std::numbers::pi : 360;
        model_.lamps.push_back({node, shown(three(light.color, 0, {1, 1, 1})),
                                light.range > 0 ? static_cast<float>(std::min(light.range, 1e4)) : usual_range,
                                static_cast<float>(std::clamp(angle, 1.0, 360.0))});
    }

    std::size_t new_joint(std::size_t node, const Affine& inverse_bind) {
        if (model_.joints.size() >= (is_animated() ? most_joints : most_nodes)) {
            throw Error(fmt::format("it has more than {} joints and moving parts", most_joints),
                        "join its objects, or export it without animations");
        }
        model_.joints.push_back({node, inverse_bind});
        return model_.joints.size() - 1;
    }

    std::size_t place_of(int node) const {
        require(item(places_, node) != 0, "its nodes form a loop");
        return item(places_, node);
    }

    std::size_t first_joint_of(int index) {
        const auto [entry, is_new] = skins_.try_emplace(index, model_.joints.size());
        if (is_new) {
            const tinygltf::Skin& skin = item(json_.skins, index);
            const std::vector<float> binds =
                skin.inverseBindMatrices >= 0 ? file_.numbers(skin.inverseBindMatrices, 16) : std::vector<float>();
            require(binds.empty() || binds.size() >= 16 * skin.joints.size(), "a skin has too few matrices");
            for (std::size_t at = 0; at < skin.joints.size(); ++at) {
                new_joint(place_of(skin.joints[at]), binds.empty() ? Affine{} : matrix_at(binds, 16 * at));
            }
        }
        return entry->second;
    }

    const ReadMaterial& material(int index) {
        const auto found = materials_.find(index);
        return found != materials_.end() ? found->second : materials_[index] = read_material(file_, index);
    }

    void add_parts(std::size_t place, const tinygltf::Node& node) {
        const Suffix suffix = suffix_of(node.name);
        std::optional<std::size_t> own_joint;
        for (const tinygltf::Primitive& primitive : item(json_.meshes, node.mesh).primitives) {
            file_.sources.spend(sizeof(Model::Part) + sizeof(Mesh));
            const ReadMaterial& look = material(primitive.material);
            auto [mesh, morphs] = read_primitive(file_, primitive, look.uv,
                                                 node.skin >= 0 ? item(json_.skins, node.skin).joints.size() : 0);
            if (mesh.indices.empty()) {
                continue;
            }
            triangles_ += mesh.indices.size() / 3;
            if (triangles_ > most_triangles) {
                throw Error(fmt::format("it has more than {} triangles", most_triangles), "decimate it");
            }
            const std::vector<float>& weights = model_.nodes[place].weights;
            require(morphs.empty() || morphs.size() == weights.size(), "a mesh's parts differ in their morph targets");
            for (std::size_t at = 0; at < morphs.size(); ++at) {
                add_morph(mesh, morphs[at], weights[at]);
            }

            // A skinned mesh goes where its joints put it, wherever its own node is.
            const bool has_skin = !mesh.weights.empty();
            if (has_skin) {
                bind(mesh, morphs, first_joint_of(node.skin));
            } else if (is_animated()) {
                mesh.weights.assign(mesh.vertices.size(), {.shares = {1}});
                bind(mesh, morphs, *(own_joint = own_joint ? *own_joint : new_joint(place, {})));
            }
            if (!is_animated()) {
                has_skin ? pose_for_good(mesh) : move_for_good(mesh, resting_[place]);
                morphs.clear();
            }
            if (resting_[place].mirrors()) {
                for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
                    std::swap(mesh.indices[first + 1], mesh.indices[first + 2]);
                }
            }
            model_.parts.push_back({std::make_shared<Mesh>(std::move(mesh)), look.paint, place,
                                    suffix != Suffix::only_collision && !look.invisible,
                                    suffix != Suffix::none || !has_suffixes_, std::move(morphs)});
        }
    }

    /// Makes its joints count from the model's first, and adds its vertices to their bounds.
    void bind(Mesh& mesh, std::span<const Model::Morph> morphs, std::size_t first_joint) {
        for (std::size_t at = 0; at < mesh.vertices.size(); ++at) {
            float reach = 0;
            for (const Model::Morph& morph : morphs) {
                reach += morph.positions.empty() ? 0 : length(morph.positions[at]);
            }
            const Bounds point = Bounds{mesh.vertices[at].position, mesh.vertices[at].position}.grown(reach);
            mesh.bounds.add(point);
            auto& [joints, shares] = mesh.weights[at];
            for (std::size_t i = 0; i < 4; ++i) {
                joints[i] += static_cast<float>(first_joint);
                model_.joints[static_cast<std::size_t>(joints[i])].bounds.add(shares[i] > 0 ? point : Bounds{});
            }
        }
    }

    void pose_for_good(Mesh& mesh) {
        for (const Model::Joint& joint : std::span(model_.joints).subspan(resting_joints_.size())) {
            resting_joints_.push_back(resting_[joint.node] * joint.inverse_bind);
        }
        mesh = skinned(mesh, resting_joints_);
    }

    static void move_for_good(Mesh& mesh, const Affine& matrix) {
        for (Vertex& vertex : mesh.vertices) {
            vertex.position = matrix * vertex.position;
            vertex.normal = matrix.normal(vertex.normal);
            mesh.bounds.add(vertex.position);
        }
    }

    void join_parts() {
        std::map<std::pair<const Paint*, bool>, std::shared_ptr<Mesh>> joined;
        for (const Model::Part& part : std::exchange(model_.parts, {})) {
            // A part that is only collided with stays apart, since it may overlap others.
            std::shared_ptr<Mesh> alone;
            std::shared_ptr<Mesh>& mesh = part.drawn ? joined[{part.paint.get(), part.solid}] : alone;
            if (!mesh) {
                mesh = std::make_shared<Mesh>();
                model_.parts.push_back({mesh, part.paint, 0, part.drawn, part.solid});
            }
            append(*mesh, *part.mesh);
        }
    }

    void add_clip(const tinygltf::Animation& animation) {
        using Channel = Model::Channel;
        constexpr std::array<std::string_view, 4> paths{"translation", "rotation", "scale", "weights"};
        Model::Animation& clip = model_.clips.emplace_back();
        clip.name = animation.name.empty() ? fmt::format("clip{}", model_.clips.size()) : animation.name.substr(0, 200);
        for (const tinygltf::AnimationChannel& source : animation.channels) {
            const auto path = std::ranges::find(paths, source.target_path);
            if (source.target_node < 0 || path == paths.end()) {
                file_.warnings.insert("a clip changes something other than a node, and that is ignored");
                continue;
            }
            const tinygltf::AnimationSampler& sampler = item(animation.samplers, source.sampler);
            Channel channel{place_of(source.target_node), static_cast<Channel::Path>(path - paths.begin()),
                            sampler.interpolation == "STEP"          ? Channel::Interpolation::step
                            : sampler.interpolation == "CUBICSPLINE" ? Channel::Interpolation::cubic
                                                                     : Channel::Interpolation::linear,
                            file_.numbers(sampler.input, 1)};
            const bool morphs = channel.path == Channel::Path::weights;
            channel.width =
                morphs ? model_.nodes[channel.node].weights.size() : (channel.path == Channel::Path::rotation ? 4 : 3);
            channel.values = file_.numbers(sampler.output, morphs ? 1 : static_cast<int>(channel.width));
            file_.sources.spend((channel.times.size() + channel.values.size()) * sizeof(float));
            const std::uint64_t per_key =
                channel.width * (channel.interpolation == Channel::Interpolation::cubic ? 3 : 1);
            require(!channel.times.empty() && std::ranges::is_sorted(channel.times) &&
                        channel.values.size() >= channel.times.size() * per_key,
                    "a clip's keys make no sense");
            clip.seconds = std::max(clip.seconds, channel.times.back());
            clip.channels.push_back(std::move(channel));
        }
    }

    File& file_;
    const tinygltf::Model& json_;
    Model model_;
    /// For each of the file's nodes, the model's; 0 for one that has not been added.
    std::vector<std::size_t> places_;
    /// The model's nodes that have meshes.
    std::vector<std::pair<std::size_t, const tinygltf::Node*>> in_scene_;
    std::vector<Affine> resting_;
    std::vector<Affine> resting_joints_;
    std::map<int, std::size_t> skins_;
    std::map<int, ReadMaterial> materials_;
    /// Some node asks for collision by its name, so no other has any.
    bool has_suffixes_ = false;
    std::size_t triangles_ = 0;
};

} // namespace
} // namespace tickyard::gltf

tickyard::Model tickyard::read_gltf(std::string_view bytes, const ModelSources& sources) {
    gltf::File file(bytes, sources);
    return gltf::ModelReader(file).read();
}
