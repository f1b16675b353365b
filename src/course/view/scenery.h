#pragma once

#include "assets/asset_cache.h"
#include "course/bake/bake.h"

#include <mutex>

namespace tickyard::course {

/// A course's shapes, ready to draw. Nothing is made until it is asked for, so a run that draws nothing pays nothing.
/// One thread may bake while others draw.
class Scenery {
public:
    /// `assets` has the files of the textures and the models. A texture that is not among them gets a grid.
    Scenery(const Layout& layout, std::unique_ptr<const AssetCache> assets);

    /// As `Content::prepare_view`. One thread at a time may bake or release.
    bool bake(const CollisionMesh& casters, JobPool& jobs, const Interruption& stop) const;

    /// Frees the meshes. They are made again if they are asked for.
    void release() const;

    /// Baked if that has finished. Until then it has no shadows, and the lamps shine as an object's light does.
    void draw(Scene& scene) const;

    /// Once all else is in the scene: puts the lamps' light on it.
    void light_things(Scene& scene) const;

    /// Of one of the layout's textures, or null for `Shape::no_texture`.
    std::shared_ptr<const Image> picture(int texture) const;

private:
    std::shared_ptr<const Image> picture_under_lock(int texture) const;

    const Layout& layout_;
    std::unique_ptr<const AssetCache> assets_;
    std::vector<const Shape*> stand_ins_;
    mutable std::optional<Bake> unfinished_;

    mutable std::mutex mutex_; // guards the rest
    mutable std::vector<std::shared_ptr<const Image>> pictures_;
    mutable std::optional<std::vector<Batch>> batches_;
    /// Null until the bake has finished.
    mutable std::shared_ptr<const LevelLights> lights_;
};

} // namespace tickyard::course
