#include "formats/model_pose.h"

#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

using Channel = Model::Channel;

Rotation unit_rotation(std::span<const float> numbers) {
    const Vec3 v{numbers[0], numbers[1], numbers[2]};
    const float size = std::sqrt(dot(v, v) + numbers[3] * numbers[3]);
    return size > 1e-12f ? Rotation{v / size, numbers[3] / size} : Rotation{};
}

/// The share that makes `mix` turn at a steady speed, as glTF asks.
float steady_share(Rotation a, Rotation b, float t) {
    const double cosine = std::abs(dot(a.v, b.v) + a.w * b.w);
    if (cosine > 0.999) {
        return t;
    }
    const double angle = portable::atan2(std::sqrt(1 - cosine * cosine), cosine);
    const double towards = portable::sin(t * angle);
    return static_cast<float>(towards / (towards + portable::sin((1 - t) * angle)));
}

void sample(const Channel& channel, float seconds, std::vector<float>& value) {
    const std::vector<float>& times = channel.times;
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(times, seconds) - times.begin());
    const std::size_t from = std::max<std::size_t>(after, 1) - 1;
    const std::size_t to = std::min(after, times.size() - 1);
    const float span = times[to] - times[from];
    const float t =
        span > 0 && channel.interpolation != Channel::Interpolation::step ? (seconds - times[from]) / span : 0;
    const auto key = [&](std::size_t index) {
        return std::span(channel.values).subspan(index * channel.width, channel.width);
    };

    value.resize(channel.width);
    if (channel.interpolation == Channel::Interpolation::cubic) {
        const float ease = t * t * (3 - 2 * t);
        for (std::size_t i = 0; i < value.size(); ++i) {
            value[i] = mix(key(3 * from + 1)[i], key(3 * to + 1)[i], ease) +
                       span * t * (1 - t) * ((1 - t) * key(3 * from + 2)[i] - t * key(3 * to)[i]);
        }
    } else if (channel.path == Channel::Path::rotation) {
        const Rotation a = unit_rotation(key(from));
        const Rotation b = unit_rotation(key(to));
        const Rotation turn = mix(a, b, steady_share(a, b, t));
        value = {turn.v.x, turn.v.y, turn.v.z, turn.w};
    } else {
        for (std::size_t i = 0; i < value.size(); ++i) {
            value[i] = mix(key(from)[i], key(to)[i], t);
        }
    }
}

} // namespace

ModelPose::ModelPose(const Model& model) : model_(&model) {
    for (const Model::Node& node : model.nodes) {
        locals_.push_back(node.rest);
        weights_.push_back(node.weights);
    }
}

void ModelPose::blend_in(const Model::Animation* clip, float seconds, float share) {
    if (share <= 0) {
        return;
    }
    ModelPose goal(*model_);
    std::vector<float> value;
    for (const Channel& channel : clip != nullptr ? clip->channels : std::span<const Channel>()) {
        sample(channel, seconds, value);
        Transform& local = goal.locals_[channel.node];
        if (channel.path == Channel::Path::weights) {
            goal.weights_[channel.node] = value;
        } else if (channel.path == Channel::Path::rotation) {
            local.rotation = unit_rotation(value);
        } else {
            (channel.path == Channel::Path::scale ? local.scale : local.position) = Vec3{value[0], value[1], value[2]};
        }
    }
    if (share >= 1) {
        *this = std::move(goal);
        return;
    }
    for (std::size_t node = 0; node < locals_.size(); ++node) {
        Transform& from = locals_[node];
        const Transform& to = goal.locals_[node];
        from = {mix(from.position, to.position, share), mix(from.rotation, to.rotation, share),
                mix(from.scale, to.scale, share)};
        for (std::size_t i = 0; i < weights_[node].size(); ++i) {
            weights_[node][i] = mix(weights_[node][i], goal.weights_[node][i], share);
        }
    }
}

std::vector<Affine> ModelPose::nodes() const {
    std::vector<Affine> placed(locals_.size());
    for (std::size_t index = 0; index < placed.size(); ++index) {
        const Model::Node& node = model_->nodes[index];
        placed[index] = placed[node.parent] * node.matrix.value_or(Affine::of(locals_[index]));
    }
    return placed;
}

std::shared_ptr<const Skeleton> ModelPose::skeleton() const {
    if (model_->clips.empty()) {
        return nullptr;
    }
    const std::vector<Affine> placed = nodes();
    auto made = std::make_shared<Skeleton>();
    for (const Model::Joint& joint : model_->joints) {
        made->joints.push_back(placed[joint.node] * joint.inverse_bind);
        made->bounds.add(made->joints.back() * joint.bounds);
    }
    return made;
}

std::shared_ptr<const Mesh> ModelPose::mesh_of(const Model::Part& part) const {
    const std::vector<float>& resting = model_->nodes[part.node].weights;
    if (part.morphs.empty() || weights_[part.node] == resting) {
        return part.mesh;
    }
    auto mesh = std::make_shared<Mesh>(*part.mesh);
    for (std::size_t i = 0; i < part.morphs.size(); ++i) {
        add_morph(*mesh, part.morphs[i], weights_[part.node][i] - resting[i]);
    }
    return mesh;
}

Mesh skinned(const Mesh& mesh, std::span<const Affine> joints) {
    Mesh moved{mesh.vertices, mesh.indices};
    for (std::size_t index = 0; index < moved.vertices.size(); ++index) {
        Affine sum{{}, {}};
        for (std::size_t i = 0; i < 4; ++i) {
            const Affine& joint = joints[static_cast<std::size_t>(mesh.weights[index].joints[i])];
            const float share = mesh.weights[index].shares[i];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                sum.axes[axis] += joint.axes[axis] * share;
            }
            sum.origin += joint.origin * share;
        }
        Vertex& vertex = moved.vertices[index];
        vertex.position = sum * vertex.position;
        vertex.normal = sum.normal(vertex.normal);
        moved.bounds.add(vertex.position);
    }
    return moved;
}

std::shared_ptr<const Mesh> mesh_at_rest(const Model& model, const Model::Part& part) {
    return model.rest ? std::make_shared<Mesh>(skinned(*part.mesh, model.rest->joints)) : part.mesh;
}

void add_morph(Mesh& mesh, const Model::Morph& morph, float share) {
    for (std::size_t i = 0; i < morph.positions.size() && share != 0; ++i) {
        mesh.vertices[i].position += morph.positions[i] * share;
    }
    for (std::size_t i = 0; i < morph.normals.size() && share != 0; ++i) {
        mesh.vertices[i].normal += morph.normals[i] * share;
    }
}

} // namespace tickyard
