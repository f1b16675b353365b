#include "course/bake/bake.h"

#include "course/bake/leaks.h"
#include "course/layout/placed_surfaces.h"
#include "objects/view/models.h"

#include <map>
#include <tuple>

namespace tickyard::course {
namespace {

/// A level with more cells than this to cast rays for is lit more coarsely than it asked, so that it still bakes in
/// seconds and fits in memory.
constexpr std::int64_t most_cells = 4'000'000;

/// Of a detail, in one job.
constexpr int vertices_a_job = 256;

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

Vec2 square_of(Vec3 place) {
    return {std::round(place.x / batch_size), std::round(place.y / batch_size)};
}

/// A mesh's own surfaces can be drawn as they are, with no work for each triangle.
void add_unbaked(const Shape& shape, std::vector<Batch>& batches) {
    const Draw placed{.transform = {shape.at, shape.frame().rotation(), shape.size},
                      .tint = {shape.tint.x, shape.tint.y, shape.tint.z},
                      .shading = shape.glow ? Shading::glow : Shading::lit,
                      .casts_shadow = false,
                      .texture_size =
                          shape.kind == ShapeKind::terrain ? Vec2{shape.size.x, shape.size.y} * shape.uv : Vec2{1, 1}};
    for (const ModelSurface& surface : shape.mesh->surfaces) {
        if (surface.drawn) {
            batches.push_back({surface.paint ? Shape::no_texture : shape.texture, surface.mesh, surface.paint, placed});
        }
    }
}

} // namespace

Draw Batch::draw(std::shared_ptr<const Image> picture) const {
    Draw made = unbaked.value_or(Draw{.shading = Shading::baked});
    made.mesh = mesh;
    made.texture = std::move(picture);
    made.scenery = true;
    return objects::painted(std::move(made), paint);
}

Bake::Bake(std::span<const Shape> shapes, const Atmosphere& atmosphere, const BakeSettings& settings,
           std::shared_ptr<const LevelLights> lights)
    : shapes_(shapes), atmosphere_(atmosphere), settings_(settings), lights_(std::move(lights)) {
    start_classifying();
}

void Bake::add_pieces(const Shape& shape) {
    const auto grid_for = [&](const Face& face, bool unlit) {
        return FaceGrid(face, unlit ? infinity : settings_.edge);
    };
    if (!shape.mesh) {
        for_each_face(shape,
                      [&](const Face& face) { pieces_.push_back({&shape, nullptr, grid_for(face, shape.glow)}); });
        return;
    }
    for (const ModelSurface& surface : placed_surfaces(shape)) {
        if (!surface.drawn) {
            continue;
        }
        const bool unlit = Piece{&shape, surface.paint}.is_unlit();
        // A brush's faces are flat and few, and may need their texture laid on them.
        const float longest_small = shape.mesh->convex ? 0 : (unlit ? infinity : 1.5f * settings_.edge);
        auto [faces, details] = pieces_of(surface, longest_small, lights_->casters());
        for (const auto& [face, values] : faces) {
            const bool has_uvs = surface.paint || !shape.mesh->convex;
            pieces_.push_back({&shape, surface.paint, grid_for(face, unlit),
                               has_uvs ? std::make_unique<CornerValues>(values) : nullptr});
        }
        for (DetailMesh& detail : details) {
            pieces_.push_back(
                {.shape = &shape, .paint = surface.paint, .detail = std::make_unique<DetailMesh>(std::move(detail))});
        }
    }
}

void Bake::start_classifying() {
    lighting_.emplace(atmosphere_, settings_, *lights_);
    pieces_.clear();
    for (const Shape& shape : shapes_) {
        add_pieces(shape);
    }
    cells_ = 0;
    next_ = 0;
}

void Bake::classify(Piece& piece) {
    if (cells_ > most_cells || piece.detail) {
        return;
    }
    if (piece.is_unlit()) {
        piece.tiles.emplace_back().colours.fill({1, 1, 1});
        return;
    }
    piece.face_grid->classify(piece.face_grid->whole(), *lighting_, piece.tiles, piece.shaded);
    // A face's first cell is free: no coarser edge would save it.
    for (const CellRect rect : piece.shaded) {
        cells_ += rect.columns() * rect.rows() - 1;
    }
}

void Bake::start_lighting() {
    for (Piece& piece : pieces_) {
        for (const CellRect rect : piece.shaded) {
            ray_jobs_.push_back({&piece, rect, {}});
        }
        const int vertices = piece.detail && !piece.is_unlit() ? static_cast<int>(piece.detail->triangles.size()) : 0;
        for (int first = 0; first < vertices; first += vertices_a_job) {
            ray_jobs_.push_back({&piece, {.left = first, .right = std::min(first + vertices_a_job, vertices)}, {}});
        }
    }
    stage_ = Stage::lighting;
    next_ = 0;
}

void Bake::light(RayJob& job) const {
    if (job.piece->face_grid) {
        job.tiles = job.piece->face_grid->light(job.rect, *lighting_);
        return;
    }
    for (int vertex = job.rect.left; vertex < job.rect.right; ++vertex) {
        job.piece->detail->light_vertex(static_cast<std::size_t>(vertex), *lighting_);
    }
}

void Bake::start_meshing() {
    constexpr std::ptrdiff_t faces_a_job = 64;
    for (const RayJob& job : std::exchange(ray_jobs_, {})) {
        job.piece->tiles.insert(job.piece->tiles.end(), job.tiles.begin(), job.tiles.end());
    }
    for (auto first = pieces_.begin(); first != pieces_.end();) {
        const auto is_unlike = [&](const Piece& piece) {
            return first->detail || piece.detail || piece.shape != first->shape || piece.paint != first->paint ||
                   (piece.shape->mesh &&
                    square_of(piece.face_grid->point(0, 0)) != square_of(first->face_grid->point(0, 0)));
        };
        const auto end = std::find_if(first + 1, first + std::min(faces_a_job, pieces_.end() - first), is_unlike);
        mesh_jobs_.push_back({{std::exchange(first, end), end}, {}});
    }
    stage_ = Stage::meshing;
    next_ = 0;
}

void Bake::make_mesh(MeshJob& job) const {
    for (Piece& piece : job.pieces) {
        if (piece.face_grid) {
            stitch(*piece.face_grid, std::exchange(piece.tiles, {}), *piece.shape, piece.values.get(), job.mesh);
            continue;
        }
        job.mesh = std::move(piece.detail->mesh);
        for (Vertex& vertex : job.mesh.vertices) {
            vertex.colour = vertex.colour * piece.shape->tint;
        }
    }
    if (!job.pieces.front().is_unlit() && !lights_->casters().triangles().empty()) {
        stop_leaks(job.mesh, *lighting_);
    }
}

bool Bake::advance(JobPool& jobs, const Interruption& stop) {
    while (stage_ == Stage::classifying &&
           work_through(pieces_, next_, jobs, stop, [this](Piece& piece) { classify(piece); })) {
        if (cells_ > most_cells) {
            settings_.edge *= 1.5f;
            start_classifying();
        } else {
            start_lighting();
        }
    }
    if (stage_ == Stage::lighting && work_through(ray_jobs_, next_, jobs, stop, [this](RayJob& job) { light(job); })) {
        start_meshing();
    }
    if (stage_ == Stage::meshing &&
        work_through(mesh_jobs_, next_, jobs, stop, [this](MeshJob& job) { make_mesh(job); })) {
        stage_ = Stage::done;
    }
    return stage_ == Stage::done;
}

Batch Bake::batch_of(std::span<const MeshJob* const> jobs) {
    auto mesh = std::make_shared<Mesh>();
    for (const MeshJob* job : jobs) {
        append(*mesh, job->mesh);
    }
    const Piece& first = jobs.front()->pieces.front();
    return {first.paint ? Shape::no_texture : first.shape->texture, std::move(mesh), first.paint};
}

std::vector<Batch> Bake::batches(JobPool& jobs) {
    advance(jobs, never_interrupt);
    // Paints are numbered as they come, since their addresses have no order that lasts.
    std::map<const Paint*, int> paints;
    std::map<std::tuple<int, int, float, float>, std::vector<const MeshJob*>> groups;
    for (const MeshJob& job : mesh_jobs_) {
        const Piece& first = job.pieces.front();
        const int paint = first.paint ? paints.try_emplace(first.paint.get(), std::ssize(paints) + 1).first->second : 0;
        const Vec2 square = square_of(first.shape->mesh ? job.mesh.bounds.centre() : first.shape->at);
        groups[{paint, first.paint ? 0 : first.shape->texture, square.x, square.y}].push_back(&job);
    }
    std::vector<Batch> all;
    all.reserve(groups.size());
    for (const auto& [key, group] : groups) {
        all.push_back(batch_of(group));
    }
    return all;
}

std::vector<std::vector<Batch>> Bake::batches_of_each_shape(JobPool& jobs) {
    advance(jobs, never_interrupt);
    std::vector<std::vector<Batch>> all(shapes_.size());
    std::vector<const MeshJob*> run;
    for (auto job = mesh_jobs_.begin(); job != mesh_jobs_.end(); ++job) {
        const Piece& first = run.emplace_back(&*job)->pieces.front();
        const Piece* next = job + 1 != mesh_jobs_.end() ? &job[1].pieces.front() : nullptr;
        if (next == nullptr || next->shape != first.shape || next->paint != first.paint) {
            all[static_cast<std::size_t>(first.shape - shapes_.data())].push_back(batch_of(std::exchange(run, {})));
        }
    }
    return all;
}

Atmosphere sketch_atmosphere(const Layout& layout) {
    Atmosphere air = layout.atmosphere;
    air.sun_colour = layout.lamps.empty() ? air.sun_colour : min(air.sun_colour, Vec3{0.25f, 0.25f, 0.25f});
    return air;
}

std::vector<Batch> sketch(std::span<const Shape> shapes, const Atmosphere& atmosphere) {
    const auto is_drawn_whole = [](const Shape& shape) {
        return shape.mesh && !shape.mesh->convex && shape.cuts.empty();
    };
    std::vector<Shape> others;
    std::ranges::remove_copy_if(shapes, std::back_inserter(others), is_drawn_whole);
    JobPool alone(1);
    std::vector<Batch> batches = Bake(others, atmosphere, {.shadows = false, .occlusion = false, .edge = infinity},
                                      std::make_shared<LevelLights>())
                                     .batches(alone);
    for (const Shape& shape : shapes) {
        if (is_drawn_whole(shape)) {
            add_unbaked(shape, batches);
        }
    }
    return batches;
}

} // namespace tickyard::course
