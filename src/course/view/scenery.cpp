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

std::shared_ptr<const Image> Scenery::picture_under_lock(int texture) const {
    if (texture == Shape::no_texture) {
        return nullptr;
    }
    const Texture& source = layout_.textures[static_cast<std::size_t>(texture)];
    std::shared_ptr<const Image>& image = pictures_[static_cast<std::size_t>(texture)];
    if (!image) {
        const std::shared_ptr<const Image> loaded = assets_->picture(source.file);
        image = loaded ? loaded : std::make_shared<Image>(grid_image(source.colour));
    }
    return image;
}

std::shared_ptr<const Image> Scenery::picture(int texture) const {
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
        scene.draws.push_back(
            {.mesh = batch.mesh, .texture = picture_under_lock(batch.texture), .shading = Shading::baked});
    }
}

} // namespace tickyard::course
