#include "geometry/grid_plan.h"

#include "tickyard/core/error.h"

#include "geometry/walk_mesh.h"
#include <fmt/core.h>

namespace tickyard {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb paper{246, 245, 240};
constexpr Rgb ruling{218, 219, 216};
constexpr Rgb closed{206, 44, 44};
constexpr Rgb one_way{240, 150, 20};
constexpr Rgb spawn_mark{20, 130, 220};

constexpr int largest_side = 8192;

class PlanImage {
public:
    explicit PlanImage(const GridFrame& frame)
        : frame_(frame), scale_(std::clamp(2048 / std::max(frame.columns, frame.rows), 1, 24)),
          image_{frame.columns * scale_, frame.rows * scale_} {
        image_.pixels.assign(frame.count() * static_cast<std::size_t>(4 * scale_ * scale_), 255);
    }

    void fill(GridCell cell, Rgb ink) {
        const bool ruled = scale_ >= 6 && ink == paper;
        for (int pixel = 0; pixel < scale_ * scale_; ++pixel) {
            const int x = pixel % scale_;
            const int y = pixel / scale_;
            put(cell.column * scale_ + x, cell.row * scale_ + y, ruled && (x == 0 || y == 0) ? ruling : ink);
        }
    }

    void line(Vec2 from, Vec2 to, Rgb ink) {
        const float pixels = length(to - from) / frame_.cell * static_cast<float>(scale_);
        const int steps = static_cast<int>(std::min(pixels, 2.0f * largest_side)) + 1;
        for (int step = 0; step <= steps; ++step) {
            dot(mix(from, to, static_cast<float>(step) / static_cast<float>(steps)), scale_ >= 16 ? 1 : 0, ink);
        }
    }

    void dot(Vec2 point, int radius, Rgb ink) {
        const auto pixel = [&](float metres, int first) {
            const float cells = std::clamp(metres / frame_.cell - static_cast<float>(first), -1e6f, 1e6f);
            return static_cast<int>(std::floor(cells * static_cast<float>(scale_)));
        };
        for (int x = -radius; x <= radius; ++x) {
            for (int y = -radius; y <= radius; ++y) {
                if (x * x + y * y <= radius * (radius + 1)) {
                    put(pixel(point.x, frame_.first_column) + x, pixel(point.y, frame_.first_row) + y, ink);
                }
            }
        }
    }

    Image take() { return std::move(image_); }

private:
    void put(int x, int y, Rgb ink) {
        if (x >= 0 && x < image_.width && y >= 0 && y < image_.height) {
            std::ranges::copy(ink,
                              image_.pixels.begin() + 4 * (std::ptrdiff_t{image_.height - 1 - y} * image_.width + x));
        }
    }

    GridFrame frame_;
    int scale_;
    Image image_;
};

/// The walls of every storey, over each other.
void draw_walls(PlanImage& plan, const WalkMesh& mesh) {
    for (const Triangle& face : mesh.triangles()) {
        const Bounds box = face.bounds();
        if (std::abs(face.normal.z) < mesh.rules().floor_z && box.size().z > mesh.rules().step &&
            box.high.z > mesh.rules().kill_z) {
            for (const auto& [from, to] : {std::pair(face.a, face.b), {face.b, face.c}, {face.c, face.a}}) {
                plan.line({from.x, from.y}, {to.x, to.y}, closed);
            }
        }
    }
}

} // namespace

std::vector<Barrier> barriers_of(const PassabilityGrid& grid, GridCell cell) {
    const GridFrame& frame = grid.frame();
    const Vec2 centre = frame.centre_of(cell);
    std::vector<Barrier> barriers;
    // Across a way, so many cells out from the centre and so many to each side.
    const auto add = [&](std::size_t way, float out, float side, bool open_back) {
        const Vec2 ahead =
            Vec2{static_cast<float>(grid_ways[way].column), static_cast<float>(grid_ways[way].row)} * frame.cell;
        const Vec2 aside = Vec2{-ahead.y, ahead.x} * side;
        barriers.push_back({centre + ahead * out - aside, centre + ahead * out + aside, open_back});
    };
    if (grid.encoding() == GridEncoding::mesh) {
        return barriers;
    }
    if (grid.encoding() == GridEncoding::bits) {
        for (std::size_t way = 4; way < 6 && grid.at(cell) == 0; ++way) {
            add(way, 0, 0.5f, false);
        }
        return barriers;
    }
    for (std::size_t way = 0; way < 4; ++way) {
        const GridCell next = cell + grid_ways[way];
        if (!grid.is_open(cell, way)) {
            add(way, 0.46f, 0.46f, grid.is_open(next, way ^ 2));
        }
        const std::size_t corner = way + 4;
        if (grid.encoding() == GridEncoding::inner && (grid.at(cell) >> corner & 1) == 0) {
            add(way, 0.25f, 0.25f, false);
        }
        // Beside a closed side, a closed corner would be clutter.
        if (grid.encoding() == GridEncoding::links && !grid.is_open(cell, corner) && grid.is_open(cell, way) &&
            grid.is_open(cell, (way + 1) % 4)) {
            add(corner, 0.38f, 0.08f, grid.is_open(cell + grid_ways[corner], corner ^ 2));
        }
    }
    return barriers;
}

Image plan_of(const PassabilityGrid& grid) {
    const GridFrame& frame = grid.frame();
    if (std::max(frame.columns, frame.rows) > largest_side) {
        throw Error(fmt::format("a grid of {} x {} cells is too large to draw", frame.columns, frame.rows),
                    fmt::format("a plan has at most {} cells a side: choose a larger --cell", largest_side));
    }
    PlanImage plan(frame);
    for (int row = 0; row < frame.rows; ++row) {
        for (int column = 0; column < frame.columns; ++column) {
            const bool blocked = grid.mesh() == nullptr && grid.at({column, row}) == 0;
            plan.fill({column, row}, blocked ? closed : paper);
            for (const Barrier& barrier : blocked ? std::vector<Barrier>() : barriers_of(grid, {column, row})) {
                plan.line(barrier.from, barrier.to, barrier.one_way ? one_way : closed);
            }
        }
    }
    if (grid.mesh() != nullptr) {
        draw_walls(plan, *grid.mesh());
    }
    for (const Vec2 spawn : grid.spawns()) {
        plan.dot(spawn, 4, spawn_mark);
    }
    return plan.take();
}

} // namespace tickyard
