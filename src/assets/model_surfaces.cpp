#include "assets/model_surfaces.h"

#include "formats/model_pose.h"
#include "geometry/open_surfaces.h"

namespace tickyard {

std::vector<ModelSurface> surfaces_of(const Model& model) {
    std::vector<ModelSurface> all;
    // A surface may be made of several materials. But what is only seen closes nothing that is only collided with.
    for (const auto [drawn, solid] : {std::array{true, true}, {true, false}, {false, true}}) {
        const std::size_t first = all.size();
        std::vector<const Mesh*> meshes;
        for (const Model::Part& part : model.parts) {
            if (part.drawn == drawn && part.solid == solid) {
                all.push_back({mesh_at_rest(model, part), part.paint, drawn, solid});
                meshes.push_back(all.back().mesh.get());
            }
        }
        for (std::size_t index = first; std::vector<bool> & open : find_open_triangles(meshes)) {
            all[index++].open = std::move(open);
        }
    }
    return all;
}

UnitMesh unit_mesh_of(std::span<const ModelSurface> surfaces, FunctionRef<bool(const ModelSurface&)> wanted) {
    std::vector<Triangle> triangles;
    for (const ModelSurface& surface : surfaces) {
        const Mesh& mesh = *surface.mesh;
        const auto corner = [&](std::size_t at) { return mesh.vertices[mesh.indices[at]].position; };
        for (std::size_t first = 0; first < mesh.indices.size() && wanted(surface); first += 3) {
            triangles.push_back(make_triangle(corner(first), corner(first + 1), corner(first + 2), 0,
                                              surface.is_open(first / 3) ? two_sided_flag : 0));
        }
    }
    return UnitMesh(std::move(triangles));
}

const UnitMesh& ModelAsset::collider() const {
    std::call_once(made_, [this] {
        collider_ = unit_mesh_of(surfaces_of(model), [](const ModelSurface& surface) { return surface.solid; });
    });
    return *collider_;
}

} // namespace tickyard
