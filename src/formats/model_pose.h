// A model's clips, sampled and blended. It uses only our own maths, so a tick may depend on where a bone is.
#pragma once

#include "formats/model.h"

namespace tickyard {

class ModelPose {
public:
    /// At rest.
    explicit ModelPose(const Model& model);

    /// Moves it by `share` of the way to a moment of a clip. Whatever the clip has no keys for goes to rest, and so
    /// does everything if the clip is null.
    void blend_in(const Model::Animation* clip, float seconds, float share = 1);

    /// Where each node is in the model.
    std::vector<Affine> nodes() const;

    /// Null for a model that has no clips.
    std::shared_ptr<const Skeleton> skeleton() const;

    /// With its morph targets as they now are. It is the part's own mesh while they are at rest.
    std::shared_ptr<const Mesh> mesh_of(const Model::Part& part) const;

private:
    const Model* model_;
    std::vector<Transform> locals_;
    std::vector<std::vector<float>> weights_;
};

/// A mesh that has weights, with each vertex moved to where a skeleton puts it.
Mesh skinned(const Mesh& mesh, std::span<const Affine> joints);

/// A part's mesh with no weights, as it is when no clip plays.
std::shared_ptr<const Mesh> mesh_at_rest(const Model& model, const Model::Part& part);

/// Adds a share of a morph target to each vertex.
void add_morph(Mesh& mesh, const Model::Morph& morph, float share);

} // namespace tickyard
