// A model at rest, as something to build a level from or to collide with.
#pragma once

#include "formats/model.h"
#include "geometry/mesh_shape.h"

#include <mutex>

namespace tickyard {

struct ModelSurface {
    /// It has no weights.
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Paint> paint;
    bool drawn = true;
    bool solid = true;
    /// For each triangle: see `find_open_triangles`. An open one blocks from both sides. Empty if none is.
    std::vector<bool> open;

    bool is_open(std::size_t triangle) const { return !open.empty() && open[triangle]; }
};

std::vector<ModelSurface> surfaces_of(const Model& model);

/// Of those that are wanted.
UnitMesh unit_mesh_of(std::span<const ModelSurface> surfaces, FunctionRef<bool(const ModelSurface&)> wanted);

/// A model, and its shape as a collider. Few have that asked for, so it is made when it first is, by any thread.
class ModelAsset {
public:
    explicit ModelAsset(Model read) : model(std::move(read)) {}

    const Model model;

    const UnitMesh& collider() const;

private:
    mutable std::once_flag made_;
    mutable std::optional<UnitMesh> collider_;
};

} // namespace tickyard
