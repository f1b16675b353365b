#include "course/view/scenery.h"

#include "sim/grid_texture.h"

namespace tickyard::course {

bool Scenery::bake(const CollisionMesh& casters, JobPool& jobs, const Interruption& stop) const {
    if (const std::scoped_lock lock(mutex_); baked_) {
        return true;
    }
    if (!unfinished_) {
        unfinished_.emplace(layout_, casters);
    }
    if (!unfinished_->advance(jobs, stop)) {
        return false;
    }
    std::vector<Batch> batches = unfinished_->batches(jobs);
    unfinished_.reset();
    const std::scoped_lock lock(mutex_);
    batches_ = std::move(batches);
    baked_ = true;
    return true;
}

void Scenery::release() const {
    unfinished_.reset();
    const std::scoped_lock lock(mutex_);
    batches_.reset();
    baked_ = false;
}

const std::shared_ptr<const Image>& Scenery::picture_under_lock(std::size_t texture) const {
    if (!pictures_[texture]) {
        pictures_[texture] = std::make_shared<Image>(grid_image(layout_.textures[texture].colour));
    }
    return pictures_[texture];
}

std::shared_ptr<const Image> Scenery::picture(std::size_t texture) const {
    const std::scoped_lock lock(mutex_);
    return picture_under_lock(texture);
}

void Scenery::draw(Scene& scene) const {
    const std::scoped_lock lock(mutex_);
    if (!batches_) {
        batches_ = sketch(layout_.shapes, layout_.atmosphere);
    }
    scene.atmosphere = layout_.atmosphere;
    for (const Batch& batch : *batches_) {
        Draw draw{.mesh = batch.mesh, .shading = Shading::baked};
        if (batch.texture != Shape::no_texture) {
            draw.texture = picture_under_lock(static_cast<std::size_t>(batch.texture));
        }
        scene.draws.push_back(std::move(draw));
    }
}

} // namespace tickyard::course
