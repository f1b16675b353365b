#include "course/layout/imports.h"

#include "core/png.h"
#include "core/text.h"
#include "formats/heightmap.h"
#include "geometry/clip.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

Prefab import_mesh(const std::string& file, const ImportContext& context) {
    const std::shared_ptr<const Model> model = load_model(file, context);
    if (!model) {
        return {{{.tint = {1, 0.5f, 1}, .tag = file, .stands_in = true}}};
    }
    // A model faces +y, and in Blender it faces -y.
    constexpr Vec3 to_blender{-1, -1, 1};
    Prefab made{{{.kind = ShapeKind::mesh,
                  .size = to_blender,
                  .mesh = std::make_shared<ShapeMesh>(surfaces_of(*model), false)}}};
    const std::vector<Affine> nodes = ModelPose(*model).nodes();
    for (const auto& [node, colour, range, angle] : model->lamps) {
        made.lamps.push_back({{0, nodes[node].origin * to_blender, colour, range, angle,
                               normalised(-nodes[node].axes[2] * to_blender)}});
    }
    return made;
}

/// The surface of a heightmap as a grid of corners, with north at the top of the picture.
class TerrainGrid {
public:
    TerrainGrid(const Heightmap& map, int most_cells)
        : map_(map), columns_(std::min(map.width - 1, most_cells)), rows_(std::min(map.height - 1, most_cells)) {}

    Mesh top() const {
        Mesh mesh;
        for (int row = 0; row <= rows_; ++row) {
            for (int column = 0; column <= columns_; ++column) {
                const Vec3 at = corner(column, row);
                const Vec3 normal = cross(corner(column + 1, row) - corner(column - 1, row),
                                          corner(column, row + 1) - corner(column, row - 1));
                mesh.vertices.push_back({at, normalised(normal), {at.x + 0.5f, 0.5f - at.y}});
                mesh.bounds.add(at);
                if (row > 0 && column > 0) {
                    const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
                    const std::uint32_t below = last - static_cast<std::uint32_t>(columns_) - 1;
                    mesh.indices.insert(mesh.indices.end(), {below - 1, below, last, below - 1, last, last - 1});
                }
            }
        }
        return mesh;
    }

    /// The four sides and the bottom, which make it a solid.
    Mesh base() const {
        Mesh mesh;
        const auto add = [&](std::initializer_list<Vec3> corners) {
            Facet facet;
            for (const Vec3 at : corners) {
                facet.push_back({at, {}, {at.x + at.y, -at.z}});
            }
            const Vec3 normal = normalised(area_normal(facet));
            for (Vertex& vertex : facet) {
                vertex.normal = normal;
            }
            add_facet(mesh, facet);
        };
        const auto foot = [](Vec3 at) { return level(at) + down * base_depth; };
        const auto add_side = [&](Vec3 left, Vec3 right) { add({foot(left), foot(right), right, left}); };
        for (int column = 0; column < columns_; ++column) {
            add_side(corner(column, 0), corner(column + 1, 0));
            add_side(corner(column + 1, rows_), corner(column, rows_));
        }
        for (int row = 0; row < rows_; ++row) {
            add_side(corner(columns_, row), corner(columns_, row + 1));
            add_side(corner(0, row + 1), corner(0, row));
        }
        add({foot(corner(0, 0)), foot(corner(0, rows_)), foot(corner(columns_, rows_)), foot(corner(columns_, 0))});
        return mesh;
    }

private:
    /// Under the height of black, as a share of the whole height.
    static constexpr float base_depth = 0.05f;

    /// Beyond the edge it gives the nearest. With fewer cells than pixels, each corner takes the nearest pixel.
    Vec3 corner(int column, int row) const {
        column = std::clamp(column, 0, columns_);
        row = std::clamp(row, 0, rows_);
        const int x = (column * (map_.width - 1) + columns_ / 2) / columns_;
        const int y = ((rows_ - row) * (map_.height - 1) + rows_ / 2) / rows_;
        const int pixel = y * map_.width + x;
        return {static_cast<float>(column) / static_cast<float>(columns_) - 0.5f,
                static_cast<float>(row) / static_cast<float>(rows_) - 0.5f,
                static_cast<float>(map_.samples[static_cast<std::size_t>(pixel)]) / 65535};
    }

    const Heightmap& map_;
    int columns_;
    int rows_;
};

Prefab import_terrain(const Import& import, const ImportContext& context) {
    const std::string bytes = context.files.need(import.file);
    try {
        context.files.spend(png_memory(bytes));
        const Heightmap map = read_heightmap(bytes);
        const TerrainGrid grid(map, import.cells);
        std::vector<ModelSurface> surfaces{{std::make_shared<Mesh>(grid.top())}, {std::make_shared<Mesh>(grid.base())}};
        context.files.spend(surfaces.front().mesh->vertices.size() * (sizeof(Vertex) + 6 * sizeof(std::uint32_t)));
        return {{{.kind = ShapeKind::terrain, .mesh = std::make_shared<ShapeMesh>(std::move(surfaces), false)}}};
    } catch (const Error& error) {
        throw Error(fmt::format("cannot use '{}': {}", import.file, error.what()), error.hint());
    }
}

} // namespace

std::shared_ptr<const Model> load_model(const std::string& file, const ImportContext& context) {
    if (std::ranges::count(model_endings, lower_case(typed_path(file).extension().string())) == 0) {
        throw Error(fmt::format("'{}' is not a .glb or a .gltf file", file), "export it as glTF 2.0");
    }
    context.assets.load(context.files, file, context.named_at, context.diagnostics);
    return context.assets.model(file);
}

Prefab import_file(const Import& import, const ImportContext& context) {
    return import.keyword == "mesh"  ? import_mesh(import.file, context)
           : import.keyword == "map" ? import_map(import.file, context)
                                     : import_terrain(import, context);
}

} // namespace tickyard::course
