#pragma once

#include "assets/asset_cache.h"
#include "formats/model_pose.h"
#include "objects/model/data.h"

namespace tickyard::objects {

inline Colour colour_of(Vector colour, float opacity = 1) {
    const Vec3 parts = colour.narrow();
    return {parts.x, parts.y, parts.z, std::clamp(opacity, 0.0f, 1.0f)};
}

/// The first of the 256 ids that are an object's to draw with.
inline std::uint64_t draw_id(Id object) {
    return std::uint64_t{1} << 62 | static_cast<std::uint64_t>(object) << 8;
}

/// 0 for a draw that is not an object's.
inline Id object_of_draw(std::uint64_t id) {
    return id >> 62 == 1 ? static_cast<Id>((id ^ draw_id(0)) >> 8) : 0;
}

/// `like`, with the colours and the texture of one part of a model.
Draw painted(Draw like, const std::shared_ptr<const Paint>& paint);

/// Adds a model's parts, each made from `like`, but for those under the nodes that are named. With no pose it is at
/// rest.
void draw_model(Scene& scene, const Model& model, const Draw& like, const ModelPose* pose = nullptr,
                std::span<const std::string> hidden = {});

/// The same by its name, which may be a built-in shape's. A model that is missing is a labelled box.
void draw_model(Scene& scene, const AssetCache& assets, std::string_view name, Draw like);

/// Says, in the world, which file something stands in for.
void label_missing(Scene& scene, std::uint64_t id, Vec3 position, std::string_view file);

} // namespace tickyard::objects
