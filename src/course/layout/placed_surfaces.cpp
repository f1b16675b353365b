#include "course/layout/placed_surfaces.h"

#include "course/layout/cuts.h"

namespace tickyard::course {
namespace {

std::shared_ptr<Mesh> in_the_world(const Mesh& own, const Shape& shape) {
    const Affine matrix = shape.mesh_matrix();
    // A terrain's texture starts at its corner, and repeats by the metre.
    const Vec2 repeats = shape.kind == ShapeKind::terrain ? Vec2{shape.size.x, shape.size.y} * shape.uv : Vec2{1, 1};
    auto mesh = std::make_shared<Mesh>(Mesh{own.vertices, own.indices});
    for (Vertex& vertex : mesh->vertices) {
        vertex.position = matrix * vertex.position;
        vertex.normal = matrix.normal(vertex.normal);
        vertex.uv = {vertex.uv.x * repeats.x, vertex.uv.y * repeats.y};
        mesh->bounds.add(vertex.position);
    }
    return mesh;
}

void make_cuts(Mesh& mesh, std::span<const Convex> cuts) {
    Bounds reach;
    for (const Convex& cut : cuts) {
        reach.add(cut.bounds().grown(0.01f));
    }
    const std::vector<std::uint32_t> indices = std::exchange(mesh.indices, {});
    for (std::size_t first = 0; first < indices.size(); first += 3) {
        const std::array corners{mesh.vertices[indices[first]], mesh.vertices[indices[first + 1]],
                                 mesh.vertices[indices[first + 2]]};
        if (!reach.overlaps(make_triangle(corners[0].position, corners[1].position, corners[2].position).bounds())) {
            mesh.indices.insert(mesh.indices.end(), {indices[first], indices[first + 1], indices[first + 2]});
            continue;
        }
        for (const Facet& facet : outside_cuts({corners.begin(), corners.end()}, cuts)) {
            add_facet(mesh, facet);
        }
    }
}

} // namespace

std::vector<ModelSurface> placed_surfaces(const Shape& shape) {
    std::vector<ModelSurface> surfaces = shape.mesh->surfaces;
    Hull hull;
    for (ModelSurface& surface : surfaces) {
        const std::shared_ptr<Mesh> mesh = in_the_world(*surface.mesh, shape);
        surface.mesh = mesh;
        if (shape.cuts.empty()) {
            continue;
        }
        for (std::size_t first = 0; shape.mesh->convex && first < mesh->indices.size(); first += 3) {
            const Vertex& corner = mesh->vertices[mesh->indices[first]];
            hull.push_back({corner.normal, corner.position});
        }
        make_cuts(*mesh, shape.cuts);
        // Nothing closes the hole in any other mesh.
        surface.open.assign(shape.mesh->convex ? 0 : mesh->indices.size() / 3, true);
    }
    if (!hull.empty()) {
        auto bared = std::make_shared<Mesh>();
        for (const Facet& facet : bared_faces(hull, shape.cuts)) {
            add_facet(*bared, facet);
        }
        surfaces.push_back({bared, nullptr, shape.mesh->any_drawn});
    }
    return surfaces;
}

} // namespace tickyard::course
