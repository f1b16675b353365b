#pragma once

#include "assets/asset_cache.h"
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

/// Adds a built-in shape or a model's parts, each made from `like`. A model that is missing is a labelled box.
void draw_model(Scene& scene, const AssetCache& assets, std::string_view name, Draw like);

/// Says, in the world, which file something stands in for.
void label_missing(Scene& scene, std::uint64_t id, Vec3 position, std::string_view file);

} // namespace tickyard::objects
