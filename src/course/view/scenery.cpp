#include "course/view/scenery.h"

#include "objects/view/models.h"
#include "sim/grid_texture.h"

namespace tickyard::course {

Scenery::Scenery(const Layout& layout, std::unique_ptr<const AssetCache> assets)
    : layout_(layout), assets_(std::move(assets)), pictures_(layout.textures.size()) {
    for (const Shape& shape : layout.shapes) {
        if (shape.stands_in) {
            stand_ins_.push_back(&shape);
        }
    }
}

bool Scenery::bake(const CollisionMesh& casters, JobPool& jobs, const Interruption& stop) const {
    if (const std::scoped_lock lock(mutex_); lights_) {
        return true;
    }
    if (!unfinished_) {
        unfinished_.emplace(layout_, casters);
    }
    if (!unfinished_->advance(jobs, stop)) {
        return false;
    }
    std::vector<Batch> batches = unfinished_->batches(jobs);
    std::shared_ptr<const LevelLights> lights = unfinished_->lights();
    unfinished_.reset();
    const std::scoped_lock lock(mutex_);
    batches_ = std::move(batches);
    lights_ = std::move(lights);
    return true;
}

void Scenery::release() const {
    unfinished_.reset();
    const std::scoped_lock lock(mutex_);
    batches_.reset();
    lights_.reset();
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
        batches_ = sketch(layout_.shapes, sketch_atmosphere(layout_));
    }
    scene.atmosphere = lights_ ? layout_.atmosphere : sketch_atmosphere(layout_);
    for (const Batch& batch : *batches_) {
        scene.draws.push_back(batch.draw(picture_under_lock(batch.texture)));
    }
    for (const Lamp& lamp : lights_ ? std::span<const Lamp>() : layout_.lamps) {
        scene.lights.push_back(lamp.light);
    }
    for (const Shape* shape : stand_ins_) {
        objects::label_missing(scene, 0, shape->centre(), shape->tag);
    }
}

void Scenery::light_things(Scene& scene) const {
    if (const std::scoped_lock lock(mutex_); lights_) {
        lights_->shine_on(scene.draws);
    }
}

} // namespace tickyard::course
