#include "course/debug/grid_layer.h"

#include "geometry/grid_plan.h"
#include "tickyard/core/fields.h"
#include "ui/painter.h"

namespace tickyard::course {
namespace {

constexpr Colour ruling{0.3f, 0.9f, 1, 0.55f};
constexpr Colour closed{1, 0.2f, 0.2f};
constexpr Colour one_way{1, 0.62f, 0.1f};

void draw_grid(Scene& scene, const BakedGrid& baked) {
    constexpr int reach = 28;
    const GridFrame& frame = baked.grid.frame();
    const GridCell middle = frame.cell_near({scene.camera.position.x, scene.camera.position.y});
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const GridCell cell = middle + GridCell{column, row};
            if (!frame.holds(cell) || !std::isfinite(baked.floors[frame.index_of(cell)])) {
                continue;
            }
            const auto lifted = [&](Vec2 point) {
                return Vec3{point.x, point.y, baked.floors[frame.index_of(cell)] + 0.03f};
            };
            const Vec3 corner = lifted(frame.centre_of(cell) - Vec2{frame.cell, frame.cell} * 0.5f);
            scene.lines.push_back({corner, corner + Vec3{frame.cell, 0, 0}, ruling, 1});
            scene.lines.push_back({corner, corner + Vec3{0, frame.cell, 0}, ruling, 1});
            for (const Barrier& barrier : barriers_of(baked.grid, cell)) {
                scene.lines.push_back(
                    {lifted(barrier.from), lifted(barrier.to), barrier.one_way ? one_way : closed, 3, true});
            }
        }
    }
}

} // namespace

std::string grid_layer(GridEncoding encoding) {
    return "grid_" + std::string(name_of(encoding));
}

void draw_grid_layers(Scene& scene, const Viewer& viewer, const Course& course) {
    for (const GridEncoding encoding : {GridEncoding::links, GridEncoding::inner, GridEncoding::bits}) {
        if (viewer.layers.empty() || !viewer.shows(grid_layer(encoding))) {
            continue;
        }
        try {
            draw_grid(scene, course.grid(encoding));
        } catch (const Error& error) {
            ui::over(scene, {{0.5f, 0.3f}}).text({}, error.what(), {18, one_way, Align::centre, true});
        }
    }
}

} // namespace tickyard::course
