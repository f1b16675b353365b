#include "course/grid_bake.h"

#include "core/text.h"
#include "course/movement/mover.h"
#include "geometry/polygon.h"

#include <fmt/core.h>

#include "core/transformed.h"
#include "course/course.h"
#include "course/movement/classic.h"
#include "course/movement/classic_walls.h"
#include "geometry/walk_mesh.h"
#include "sim/flat.h"
#include <queue>

namespace tickyard::course {
namespace {

constexpr float no_floor = -infinity;
/// Metres between the points at which a link's ground is felt. It is less than any stair's tread.
constexpr float stride = 0.125f;
constexpr float hair = 0.004f;
/// Keeps a slope of exactly the steepest angle a floor, in spite of rounding.
constexpr float floor_slack = 2e-4f;

Vec3 raised(Vec2 point, float z) {
    return {point.x, point.y, z};
}

GridFrame frame_over(const Bounds& bounds, float cell) {
    const auto cells = [&](float metres) { return static_cast<double>(metres) / cell; };
    const auto first = [&](float low) { return static_cast<int>(std::floor(cells(low) + 1e-4)); };
    const auto count = [&](float low, float high) {
        return std::max(static_cast<int>(std::ceil(cells(high) - 1e-4)) - first(low), 1);
    };
    const GridFrame frame{cell, first(bounds.low.x), first(bounds.low.y), count(bounds.low.x, bounds.high.x),
                          count(bounds.low.y, bounds.high.y)};
    if (frame.count() > GridFrame::most_cells) {
        throw Error(fmt::format("cells of {} m would make a grid of {} x {}, and the most is 64 million cells",
                                short_number(cell), frame.columns, frame.rows),
                    "choose a larger --cell");
    }
    return frame;
}

/// The classic body is a ball, which passes under anything higher.
float height_of_body(const Tuning& tuning) {
    return std::max(tuning.profile == Profile::classic ? 2 * tuning.radius : tuning.height, tuning.step + hair + 0.1f);
}

std::vector<Vec2> spawns_in_plan(const Layout& layout) {
    return transformed(layout.spawns, [](const Marker& spawn) { return flat(spawn.at); });
}

class GridBaker {
public:
    GridBaker(const Layout& layout, const CollisionMesh& mesh, const Bounds& bounds, float cell)
        : layout_(layout), meshes_{&mesh}, frame_(frame_over(bounds, cell)), sky_(bounds.high.z + 1),
          floor_z_(layout.tuning.floor_z() - floor_slack), step_(layout.tuning.step + hair),
          height_(height_of_body(layout.tuning)), floors_(frame_.count(), no_floor) {}

    BakedGrid bake(GridEncoding encoding) {
        if (encoding == GridEncoding::bits) {
            bake_bits();
        } else {
            bake_links(encoding == GridEncoding::inner);
        }
        return {{encoding, frame_, std::move(cells_), spawns_in_plan(layout_)}, std::move(floors_)};
    }

private:
    bool is_steep(Vec3 normal) const { return normal.z < floor_z_; }

    float ground_under(Vec3 point) const {
        const std::optional<Hit> hit = solids_.cast({point, down});
        return hit ? hit->point.z : no_floor;
    }

    /// The height at which a thin post of the body's height arrives, if it can walk or drop there in a straight line.
    std::optional<float> walk(Vec3 feet, Vec2 goal) const {
        const Vec3 way = level(raised(goal, 0) - feet);
        const int strides = static_cast<int>(length(way) / stride) + 1;
        for (int left = strides - 1; left >= 0; --left) {
            // Counted from the goal, so that one which is on the very edge of a floor is not overshot.
            const Vec3 next = raised(goal, feet.z) - way * (static_cast<float>(left) / static_cast<float>(strides));
            const Vec3 move = next - feet;
            const std::optional<Hit> wall =
                solids_.sweep({feet + up * (step_ + hair), feet + up * (height_ - 2 * hair), hair}, move);
            if (wall && (is_steep(wall->normal) || wall->point.z > feet.z + step_ + stride)) {
                return std::nullopt;
            }
            // Only a floor that rises by more than a step in one stride can have been met.
            const float lift = wall ? height_ : step_;
            const std::optional<Hit> ground = solids_.cast({next + up * lift, down});
            if (!ground || (is_steep(ground->normal) && dot(ground->normal, move) < -hair * length(move))) {
                return std::nullopt;
            }
            feet = ground->point;
        }
        return feet.z;
    }

    /// Whether there is nothing but one level floor from here to all eight neighbours, as over most of a large course.
    bool is_plain(Vec3 feet) const {
        const Vec3 reach{frame_.cell + hair, frame_.cell + hair, hair};
        const NearbyTriangles near(solids_, {feet - reach, feet + reach + up * height_});
        return std::ranges::all_of(near, [&](const Triangle* triangle) {
            return triangle->normal.z == 1 && std::abs(triangle->a.z - feet.z) <= hair;
        });
    }

    /// Bakes a cell and all that can be walked to from it. A cell keeps the first floor that it is reached on.
    /// The seed's own links are tried from `start`.
    void flood(GridCell seed, Vec3 start, bool inner) {
        if (start.z == no_floor) {
            return;
        }
        std::queue<GridCell> waiting;
        const auto reach = [&](GridCell cell, float floor) {
            if (floors_[frame_.index_of(cell)] == no_floor && floor != no_floor) {
                floors_[frame_.index_of(cell)] = floor;
                waiting.push(cell);
            }
        };
        for (reach(seed, start.z); !waiting.empty(); waiting.pop()) {
            const GridCell cell = waiting.front();
            const Vec2 centre = frame_.centre_of(cell);
            const Vec3 feet = cell == seed ? start : raised(centre, floors_[frame_.index_of(cell)]);
            const bool plain = is_plain(feet);
            for (std::size_t bit = 0; bit < grid_ways.size(); ++bit) {
                const bool halfway = inner && bit >= 4;
                const GridCell next = cell + grid_ways[halfway ? bit - 4 : bit];
                const std::optional<float> floor =
                    plain ? feet.z : walk(feet, mix(centre, frame_.centre_of(next), halfway ? 0.25f : 1));
                if (floor && !halfway && frame_.holds(next)) {
                    reach(next, *floor);
                }
                cells_[frame_.index_of(cell)] |= static_cast<std::uint8_t>(floor ? 1U << bit : 0);
            }
        }
    }

    /// Where floors lie over each other, the one that players walk to counts. Elsewhere it is the top one.
    void bake_links(bool inner) {
        cells_.resize(frame_.count());
        for (const Marker& spawn : layout_.spawns) {
            const GridCell cell = frame_.cell_near({spawn.at.x, spawn.at.y});
            const Body body = spawn_body(spawn.at, 0, layout_.tuning, solids_);
            if (body.motion.grounded && !solids_.contains(body.visible_feet() + up * step_)) {
                // If the cell's middle is in a wall, the top of that must not become the floor that players start on.
                const std::optional<float> floor = walk(body.visible_feet(), frame_.centre_of(cell));
                flood(cell, floor ? raised(frame_.centre_of(cell), *floor) : body.visible_feet(), inner);
            }
        }
        for_each_cell([&](GridCell cell) {
            if (floors_[frame_.index_of(cell)] == no_floor) {
                const Vec2 centre = frame_.centre_of(cell);
                flood(cell, raised(centre, ground_under(raised(centre, sky_))), inner);
            }
        });
    }

    void for_each_cell(auto&& visit) const {
        for (int row = 0; row < frame_.rows; ++row) {
            for (int column = 0; column < frame_.columns; ++column) {
                visit(GridCell{column, row});
            }
        }
    }

    /// Whether a piece of a steep face stands in a walker's way. One that is buried, low, overhead or at the edge of
    /// the world does not.
    bool is_in_the_way(const std::vector<Vec3>& piece, const Triangle& face) const {
        Vec3 middle;
        for (const Vec3 corner : piece) {
            middle += corner / static_cast<float>(piece.size());
        }
        const auto [lowest, highest] = std::ranges::minmax(piece, {}, &Vec3::z);
        const int samples = std::min(static_cast<int>(2 * (highest.z - lowest.z) / (height_ - step_)) + 2, 64);
        for (int sample = 1; sample <= samples; ++sample) {
            const Vec3 on_face = mix(lowest, highest, static_cast<float>(sample) / static_cast<float>(samples));
            const Vec3 point = approach(on_face, middle, 2 * hair) + face.normal * (2 * hair);
            const std::optional<Hit> ground = solids_.cast({point, down, height_});
            const bool steep = ground && is_steep(ground->normal) && ground->triangle->bounds().size().z > step_;
            if (ground && (steep || ground->at > step_) && !solids_.contains(point)) {
                return true;
            }
        }
        return false;
    }

    void block_cells_of(const Triangle& face) {
        // A face on the line between two cells belongs to the one that its solid is in.
        const Vec3 nudge = face.normal * -hair;
        const Bounds box = face.bounds();
        const GridCell low = frame_.cell_near({box.low.x + nudge.x, box.low.y + nudge.y});
        const GridCell high = frame_.cell_near({box.high.x + nudge.x, box.high.y + nudge.y});
        const auto between = [&](const std::vector<Vec3>& polygon, int axis, GridCell cell) {
            const float centre = (raised(frame_.centre_of(cell), 0) - nudge)[axis];
            const float half = frame_.cell / 2 - hair / 4;
            return cut_polygon(cut_polygon(polygon, axis, centre - half, 1), axis, centre + half, -1);
        };
        for (int row = low.row; row <= high.row; ++row) {
            const std::vector<Vec3> strip = between({face.a, face.b, face.c}, 1, {0, row});
            for (int column = low.column; column <= high.column && !strip.empty(); ++column) {
                const std::vector<Vec3> piece = between(strip, 0, {column, row});
                const std::size_t index = frame_.index_of({column, row});
                if (!piece.empty() && is_in_the_way(piece, face)) {
                    cells_[index / 8] &= static_cast<std::uint8_t>(~(1U << index % 8));
                }
            }
        }
    }

    void bake_bits() {
        cells_.resize((frame_.count() + 7) / 8);
        for_each_cell([&](GridCell cell) {
            const std::size_t index = frame_.index_of(cell);
            floors_[index] = ground_under(raised(frame_.centre_of(cell), sky_));
            cells_[index / 8] |= static_cast<std::uint8_t>(floors_[index] != no_floor ? 1U << index % 8 : 0);
        });
        for (const Triangle& face : meshes_.front()->triangles()) {
            if (is_steep(face.normal) && is_steep(-face.normal) && face.normal != Vec3{}) {
                block_cells_of(face);
            }
        }
    }

    const Layout& layout_;
    std::array<const CollisionMesh*, 1> meshes_;
    Solids solids_{meshes_};
    GridFrame frame_;
    float sky_;
    float floor_z_;
    float step_;
    float height_;
    std::vector<float> floors_;
    std::vector<std::uint8_t> cells_;
};

/// Clears the bit of each cell that is within `margin` of a triangle, seen from above.
void clear_cells_near(const Triangle& triangle, float margin, const GridFrame& frame,
                      std::vector<std::uint8_t>& cells) {
    const Bounds box = triangle.bounds().grown(margin);
    const float half = frame.cell / 2 + margin;
    for (int row = frame.cell_near({0, box.low.y}).row; row <= frame.cell_near({0, box.high.y}).row; ++row) {
        const float middle = frame.centre_of({0, row}).y;
        const std::vector<Vec3> strip =
            cut_polygon(cut_polygon({triangle.a, triangle.b, triangle.c}, 1, middle - half, 1), 1, middle + half, -1);
        if (strip.empty()) {
            continue;
        }
        const auto [left, right] = std::ranges::minmax(strip, {}, &Vec3::x);
        const int last = frame.cell_near({right.x + margin, 0}).column;
        for (int column = frame.cell_near({left.x - margin, 0}).column; column <= last; ++column) {
            const std::size_t index = frame.index_of({column, row});
            cells[index / 8] &= static_cast<std::uint8_t>(~(1U << index % 8));
        }
    }
}

PassabilityGrid mesh_grid_of(const Course& course, const Bounds& bounds, float cell) {
    // Room to fall off the world in.
    constexpr float border = 20;
    const Tuning& tuning = course.layout().tuning;
    const bool classic = tuning.profile == Profile::classic;
    const WalkRules rules{.radius = tuning.radius,
                          .height = height_of_body(tuning),
                          .step = tuning.step,
                          .floor_z = std::max(tuning.floor_z() - floor_slack, floor_slack),
                          .sole = classic ? 0 : tuning.radius,
                          .snap = classic ? classic_snap_down : 0,
                          .jump = tuning.jump,
                          .gravity = tuning.gravity,
                          .top_speed = std::max(tuning.run, tuning.sprint),
                          .kill_z = course.kill_z(tuning)};
    const GridFrame frame = frame_over(bounds.grown(border), cell);
    std::vector<std::uint8_t> cells((frame.count() + 7) / 8, 0xff);
    std::vector<Triangle> triangles(course.mesh().triangles().begin(), course.mesh().triangles().end());
    for (Triangle& triangle : triangles) {
        if (!is_level(triangle)) {
            clear_cells_near(triangle, rules.reach(), frame, cells);
        }
        const bool passed =
            classic && (std::abs(triangle.normal.z) > tuning.floor_z() ? triangle.normal.z < 0
                                                                       : is_skipped_step(triangle, tuning));
        triangle.flags = (triangle.flags & two_sided_flag) | (passed ? WalkMesh::no_wall_flag : 0);
    }
    return {GridEncoding::mesh, frame, std::move(cells), spawns_in_plan(course.layout()),
            std::make_shared<WalkMesh>(rules, triangles, transformed(course.layout().spawns, &Marker::at))};
}

} // namespace

BakedGrid bake_grid(const Course& course, GridEncoding encoding, float cell) {
    Bounds bounds;
    for (const Triangle& triangle : course.mesh().triangles()) {
        bounds.add(triangle.bounds());
    }
    if (bounds.empty()) {
        throw Error("the course has no solid shapes to make a grid of");
    }
    if (encoding == GridEncoding::mesh) {
        return {mesh_grid_of(course, bounds, cell), {}};
    }
    return GridBaker(course.layout(), course.mesh(), bounds, cell).bake(encoding);
}

} // namespace tickyard::course
