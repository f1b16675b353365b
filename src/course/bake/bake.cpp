#include "course/bake/bake.h"

#include "course/bake/stitch.h"

#include <atomic>
#include <map>
#include <tuple>

namespace tickyard::course {
namespace {

/// A level with more cells than this to cast rays for is lit more coarsely than it asked, so that it still bakes in
/// seconds and fits in memory.
constexpr std::int64_t most_cells = 4'000'000;

/// The side of the squares that faces are batched by, m.
constexpr float batch_size = 48;

struct Surface {
    const Shape* shape;
    Patch patch;
    std::vector<Tile> tiles;
    std::vector<Span> shaded;
};

std::vector<Surface> surfaces_of(std::span<const Shape> shapes, float edge) {
    std::vector<Surface> surfaces;
    for (const Shape& shape : shapes) {
        for_each_face(shape, [&](const Face& face) { surfaces.push_back({&shape, Patch(face, edge), {}, {}}); });
    }
    return surfaces;
}

/// False if it finds too much to do. A face's first cell is free: no coarser edge would save it.
bool survey(std::vector<Surface>& surfaces, const Lighting& lighting, JobPool& jobs, const std::stop_token& stop) {
    std::atomic<std::int64_t> cells = 0;
    jobs.for_each(surfaces.size(), [&](std::size_t index) {
        if (cells > most_cells || stop.stop_requested()) {
            return;
        }
        Surface& surface = surfaces[index];
        surface.patch.survey(surface.patch.whole(), lighting, surface.tiles, surface.shaded);
        for (const Span span : surface.shaded) {
            cells += span.columns() * span.rows() - 1;
        }
    });
    return cells <= most_cells;
}

void light(std::vector<Surface>& surfaces, const Lighting& lighting, JobPool& jobs, const std::stop_token& stop) {
    struct Job {
        Surface* surface;
        Span span;
        std::vector<Tile> tiles;
    };
    std::vector<Job> work;
    for (Surface& surface : surfaces) {
        for (const Span span : surface.shaded) {
            work.push_back({&surface, span, {}});
        }
    }
    jobs.for_each(work.size(), [&](std::size_t index) {
        Job& job = work[index];
        if (!stop.stop_requested()) {
            job.tiles = job.surface->patch.light(job.span, lighting);
        }
    });
    for (const Job& job : work) {
        job.surface->tiles.insert(job.surface->tiles.end(), job.tiles.begin(), job.tiles.end());
    }
}

std::tuple<int, float, float> texture_and_place(const Shape& shape) {
    return {shape.texture, std::round(shape.at.x / batch_size), std::round(shape.at.y / batch_size)};
}

/// One for each key that a shape has, in the keys' order.
template <class Key>
std::vector<Batch> batches_of(const std::vector<Surface>& surfaces, Key (*key_of)(const Shape&), JobPool& jobs) {
    std::map<Key, std::vector<const Surface*>> by_key;
    for (const Surface& surface : surfaces) {
        by_key[key_of(*surface.shape)].push_back(&surface);
    }
    std::vector<const std::vector<const Surface*>*> groups;
    groups.reserve(by_key.size());
    for (const auto& [key, group] : by_key) {
        groups.push_back(&group);
    }

    std::vector<Batch> batches(groups.size());
    jobs.for_each(groups.size(), [&](std::size_t index) {
        auto mesh = std::make_shared<Mesh>();
        for (const Surface* surface : *groups[index]) {
            stitch(surface->patch, surface->tiles, *surface->shape, *mesh);
        }
        batches[index] = {groups[index]->front()->shape->texture, std::move(mesh)};
    });
    return batches;
}

std::vector<Surface> lit_surfaces(const Layout& layout, const CollisionMesh& casters, JobPool& jobs,
                                  const std::stop_token& stop) {
    for (BakeSettings settings = layout.bake;; settings.edge *= 1.5f) {
        const Lighting lighting(layout.atmosphere, settings, casters);
        std::vector<Surface> surfaces = surfaces_of(layout.shapes, settings.edge);
        if (!survey(surfaces, lighting, jobs, stop)) {
            continue;
        }
        light(surfaces, lighting, jobs, stop);
        return surfaces;
    }
}

} // namespace

std::optional<std::vector<Batch>> bake(const Layout& layout, const CollisionMesh& casters, JobPool& jobs,
                                       const std::stop_token& stop) {
    const std::vector<Surface> surfaces = lit_surfaces(layout, casters, jobs, stop);
    return stop.stop_requested() ? std::nullopt : std::optional(batches_of(surfaces, texture_and_place, jobs));
}

std::vector<Batch> bake_each(const Layout& layout, const CollisionMesh& casters, JobPool& jobs) {
    return batches_of<const Shape*>(
        lit_surfaces(layout, casters, jobs, {}), [](const Shape& shape) { return &shape; }, jobs);
}

std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere) {
    const CollisionMesh nothing;
    const Lighting lighting(atmosphere, {.shadows = false, .occlusion = false}, nothing);
    JobPool alone(1);
    std::vector<Surface> surfaces = surfaces_of(shapes, infinity);
    survey(surfaces, lighting, alone, {});
    light(surfaces, lighting, alone, {});
    return batches_of(surfaces, texture_and_place, alone);
}

} // namespace tickyard::course
