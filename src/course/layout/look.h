// A model that is drawn in place of a mannequin.
#pragma once

#include "assets/asset_cache.h"
#include "course/layout/statement.h"
#include "objects/figure/model_clips.h"

namespace tickyard::course {

struct Look {
    std::string file;
    /// Null if the file is missing, and then the mannequin stays.
    std::shared_ptr<const Model> model;
    /// For each `ClipRole`. Null where the model has none of its own.
    std::array<const Model::Animation*, names_of(objects::ClipRole{}).size()> clips{};
    /// Without one, the model is made as tall as the body.
    std::optional<float> scale;
    float yaw = 0;
    std::vector<std::string> hidden;
    /// Of what is drawn of the model, at rest.
    float height = 1;

    const Model::Animation* own_clip(objects::ClipRole role) const { return clips[static_cast<std::size_t>(role)]; }
    /// Its own, or else the nearest that it has. Null if it has not even an idle one.
    const Model::Animation* clip(objects::ClipRole role) const;
};

/// Nothing if the line has no `model=`. `load` gives null for a model that cannot be had.
std::optional<Look> read_look(Statement& statement, FunctionRef<std::shared_ptr<const Model>(const std::string&)> load);

} // namespace tickyard::course
