#pragma once

#include "course/bake/bake.h"

#include <mutex>

namespace tickyard::course {

/// A course's shapes, ready to draw. Nothing is made until it is asked for, so a run that draws nothing pays nothing.
/// One thread may bake while others draw.
class Scenery {
public:
    /// `pictures` has one for each of the layout's textures: null where a grid should be made.
    Scenery(const Layout& layout, std::vector<std::shared_ptr<const Image>> pictures)
        : layout_(layout), pictures_(std::move(pictures)) {}

    /// As `Content::prepare_view`. One thread at a time may bake or release.
    bool bake(const CollisionMesh& casters, JobPool& jobs, const Interruption& stop) const;

    /// Frees the meshes. They are made again if they are asked for.
    void release() const;

    /// Baked if that has finished; until then, lit with no shadows.
    void draw(Scene& scene) const;

    /// Of one of the layout's textures.
    std::shared_ptr<const Image> picture(std::size_t texture) const;

private:
    const std::shared_ptr<const Image>& picture_under_lock(std::size_t texture) const;

    const Layout& layout_;
    mutable std::optional<Bake> unfinished_;

    mutable std::mutex mutex_; // guards the rest
    mutable std::vector<std::shared_ptr<const Image>> pictures_;
    mutable std::optional<std::vector<Batch>> batches_;
    mutable bool baked_ = false;
};

} // namespace tickyard::course
