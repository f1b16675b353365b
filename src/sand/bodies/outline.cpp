#include "sand/bodies/outline.h"

#include "geometry/polygon.h"
#include "sand/atoms/kernels.h"

namespace tickyard::sand {
namespace {

/// In cells. It is just enough to turn a staircase into a slope.
constexpr float tolerance = 0.75f;

/// A loop of no more edges than this is a speck, which a body pushes aside.
constexpr std::size_t longest_speck = 8;

/// Each is a right turn from the one before. An edge that runs this way is the top, right, bottom or left of its cell.
constexpr std::array<Cell, 4> headings{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr std::array<Cell, 4> starts{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

constexpr Area whole_tile{{}, {tile_side, tile_side}};

/// One side of a cell of ground that has none beyond it.
struct Edge {
    Cell cell;
    std::size_t side = 0;

    Cell outwards() const { return headings[(side + 3) % 4]; }
    Cell start() const { return cell + starts[side]; }
};

class ContourTracer {
public:
    explicit ContourTracer(Outline& outline) : outline_(outline) {}

    void trace() {
        // Lines that come in from another tile go first, so that whatever is left over is loops.
        for (const bool loops : {false, true}) {
            for_each_surface_cell([&](Cell cell) {
                for (std::size_t side = 0; side < 4; ++side) {
                    const Edge edge{cell, side};
                    if (!is_ground(cell + edge.outwards()) && !is_done(edge) &&
                        (loops || !whole_tile.holds(cell_before(edge)))) {
                        follow(edge);
                    }
                }
            });
        }
    }

private:
    /// Each cell of the tile that is ground, and has none on one of its sides.
    void for_each_surface_cell(auto&& visit) const {
        const auto& ground = outline_.ground;
        for (std::size_t row = 1; row <= tile_side; ++row) {
            const Columns buried = ground[row - 1] & ground[row + 1] & ground[row] << 1 & ground[row] >> 1;
            CellRow{{0, static_cast<int>(row) - 1}, (ground[row] & ~buried) >> 1}
                .only((Columns{1} << tile_side) - 1)
                .for_each(visit);
        }
    }

    bool is_ground(Cell cell) const {
        const int row = cell.y + 1;
        return (outline_.ground[static_cast<std::size_t>(row)] >> (cell.x + 1) & 1) != 0;
    }

    std::uint32_t& done_row(const Edge& edge) { return done_[edge.side][static_cast<std::size_t>(edge.cell.y)]; }
    bool is_done(const Edge& edge) { return (done_row(edge) >> edge.cell.x & 1) != 0; }

    Edge after(const Edge& edge) const {
        const Cell ahead = edge.cell + headings[edge.side];
        if (is_ground(ahead + edge.outwards())) {
            return {ahead + edge.outwards(), (edge.side + 3) % 4};
        }
        return is_ground(ahead) ? Edge{ahead, edge.side} : Edge{edge.cell, (edge.side + 1) % 4};
    }

    Cell cell_before(const Edge& edge) const {
        const Cell behind = edge.cell - headings[edge.side];
        if (is_ground(behind + edge.outwards())) {
            return behind + edge.outwards();
        }
        return is_ground(behind) ? behind : edge.cell;
    }

    void follow(Edge edge) {
        const Cell corner{outline_.tile.x * tile_side, outline_.tile.y * tile_side};
        std::vector<Vec2> points{(corner + edge.start()).corner()};
        while (whole_tile.holds(edge.cell) && !is_done(edge)) {
            done_row(edge) |= 1U << edge.cell.x;
            edge = after(edge);
            points.push_back((corner + edge.start()).corner());
        }
        if (points.front() != points.back() || points.size() > longest_speck + 1) {
            Contour kept{points.front()};
            simplify(points, tolerance, kept);
            outline_.contours.push_back(std::move(kept));
        }
    }

    Outline& outline_;
    std::array<std::array<std::uint32_t, tile_side>, 4> done_{};
};

/// One row of `Outline::ground`, which may lie across two chunks.
std::uint64_t terrain_from(Cell first, const Atoms& atoms) {
    constexpr int width = tile_side + 2;
    const int skipped = first.x & (chunk_side - 1);
    std::uint64_t bits = kinds_in_row(atoms, first - Cell{skipped, 0}).terrain() >> skipped;
    if (const int taken = chunk_side - skipped; taken < width) {
        bits |= kinds_in_row(atoms, first + Cell{taken, 0}).terrain() << taken;
    }
    return bits & ((std::uint64_t{1} << width) - 1);
}

std::pair<int, int> order_of(Cell tile) {
    return {tile.y, tile.x};
}

} // namespace

void Outlines::cover(std::span<const Area> areas, const Atoms& atoms) {
    std::vector<Cell> tiles;
    for (const Area& area : areas) {
        const Area part = area.within(atoms.area().grown(1));
        const auto tile_of = [](int along) { return (along + tile_side) / tile_side - 1; };
        Area{{tile_of(part.low.x), tile_of(part.low.y)}, {tile_of(part.high.x - 1) + 1, tile_of(part.high.y - 1) + 1}}
            .for_each([&](Cell tile) { tiles.push_back(tile); });
    }
    std::ranges::sort(tiles, {}, order_of);
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());

    const std::vector<std::shared_ptr<const Outline>> old = std::exchange(all_, {});
    for (const Cell tile : tiles) {
        Outline outline{tile};
        const Cell corner{tile.x * tile_side - 1, tile.y * tile_side - 1};
        for (std::size_t row = 0; row < outline.ground.size(); ++row) {
            outline.ground[row] = terrain_from(corner + Cell{0, static_cast<int>(row)}, atoms);
        }
        const auto known =
            std::ranges::lower_bound(old, order_of(tile), {}, [](const auto& each) { return order_of(each->tile); });
        if (known != old.end() && (*known)->tile == tile && (*known)->ground == outline.ground) {
            all_.push_back(*known);
        } else {
            ContourTracer(outline).trace();
            all_.push_back(std::make_shared<const Outline>(std::move(outline)));
        }
    }
}

} // namespace tickyard::sand
