#include "course/bake/bake.h"

#include "core/transformed.h"
#include "course/bake/stitch.h"

#include <map>
#include <tuple>

namespace tickyard::course {
namespace {

/// A level with more cells than this to cast rays for is lit more coarsely than it asked, so that it still bakes in
/// seconds and fits in memory.
constexpr std::int64_t most_cells = 4'000'000;

/// The side of the squares that faces are batched by, m.
constexpr float batch_size = 48;

/// Does the job for each item from `next` on, until it is told to stop. Returns whether none is left.
template <class Item, class Job>
bool work_through(std::vector<Item>& items, std::atomic<std::size_t>& next, JobPool& jobs, const Interruption& stop,
                  const Job& job) {
    constexpr std::size_t most_threads = 256;
    jobs.for_each(most_threads, [&](std::size_t /*turn*/) {
        for (std::size_t index = 0; !stop() && (index = next++) < items.size();) {
            job(items[index]);
        }
    });
    return next >= items.size();
}

std::tuple<int, float, float> texture_and_place(const Shape& shape) {
    return {shape.texture, std::round(shape.at.x / batch_size), std::round(shape.at.y / batch_size)};
}

} // namespace

Bake::Bake(std::span<const Shape> shapes, const Atmosphere& atmosphere, const BakeSettings& settings,
           const CollisionMesh& casters)
    : shapes_(shapes), atmosphere_(atmosphere), settings_(settings), casters_(casters) {
    start_classifying();
}

void Bake::start_classifying() {
    lighting_.emplace(atmosphere_, settings_, casters_);
    surfaces_.clear();
    for (const Shape& shape : shapes_) {
        for_each_face(shape,
                      [&](const Face& face) { surfaces_.push_back({&shape, FaceGrid(face, settings_.edge), {}, {}}); });
    }
    cells_ = 0;
    next_ = 0;
}

void Bake::classify(Surface& surface) {
    if (cells_ > most_cells) {
        return;
    }
    surface.face_grid.classify(surface.face_grid.whole(), *lighting_, surface.tiles, surface.shaded);
    // A face's first cell is free: no coarser edge would save it.
    for (const CellRect rect : surface.shaded) {
        cells_ += rect.columns() * rect.rows() - 1;
    }
}

void Bake::start_lighting() {
    for (Surface& surface : surfaces_) {
        for (const CellRect rect : surface.shaded) {
            parts_.push_back({&surface, rect, {}});
        }
    }
    stage_ = Stage::lighting;
    next_ = 0;
}

bool Bake::advance(JobPool& jobs, const Interruption& stop) {
    while (stage_ == Stage::classifying &&
           work_through(surfaces_, next_, jobs, stop, [this](Surface& surface) { classify(surface); })) {
        if (cells_ > most_cells) {
            settings_.edge *= 1.5f;
            start_classifying();
        } else {
            start_lighting();
        }
    }
    const auto light = [this](RayJob& part) { part.tiles = part.surface->face_grid.light(part.rect, *lighting_); };
    if (stage_ == Stage::lighting && work_through(parts_, next_, jobs, stop, light)) {
        for (const RayJob& part : std::exchange(parts_, {})) {
            part.surface->tiles.insert(part.surface->tiles.end(), part.tiles.begin(), part.tiles.end());
        }
        stage_ = Stage::done;
    }
    return stage_ == Stage::done;
}

/// Makes one batch for each key that a shape has, in the keys' order.
template <class Key>
std::vector<Batch> Bake::batches_by(Key (*key_of)(const Shape&), JobPool& jobs) {
    advance(jobs, never_interrupt);
    std::map<Key, std::vector<const Surface*>> by_key;
    for (const Surface& surface : surfaces_) {
        by_key[key_of(*surface.shape)].push_back(&surface);
    }
    const auto groups = transformed(by_key, [](const auto& entry) { return &entry.second; });

    std::vector<Batch> batches(groups.size());
    jobs.for_each(groups.size(), [&](std::size_t index) {
        auto mesh = std::make_shared<Mesh>();
        for (const Surface* surface : *groups[index]) {
            stitch(surface->face_grid, surface->tiles, *surface->shape, *mesh);
        }
        batches[index] = {groups[index]->front()->shape->texture, std::move(mesh)};
    });
    return batches;
}

std::vector<Batch> Bake::batches(JobPool& jobs) {
    return batches_by(texture_and_place, jobs);
}

std::vector<Batch> Bake::batch_a_shape(JobPool& jobs) {
    return batches_by<const Shape*>([](const Shape& shape) { return &shape; }, jobs);
}

std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere) {
    const CollisionMesh nothing;
    JobPool alone(1);
    return Bake(shapes, atmosphere, {.shadows = false, .occlusion = false, .edge = infinity}, nothing).batches(alone);
}

} // namespace tickyard::course
