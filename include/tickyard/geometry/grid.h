// Checks movement on a server that has no game. `tickyard export GAME level.grid` makes the file.
//
//     const auto grid = tickyard::PassabilityGrid::load("level.grid");
//     tickyard::GridWalker walker = grid.place(start);
//     if (const auto back = grid.move(walker, claimed)) { send_correction(*back); }
#pragma once

#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tickyard {

enum class GridEncoding : std::uint8_t {
    /// A byte a cell: whether each of its eight neighbours can be walked to.
    links,
    /// A byte a cell: its four neighbours, then the way from its centre to halfway to each edge.
    inner,
    /// A bit a cell: whether it may be entered.
    bits,
    /// The level's triangles, and a bit a cell: whether it is so far from any wall, slope or edge that they need not be
    /// asked. It is the only one that is exact, and that knows of storeys.
    mesh,
};

constexpr std::array<std::string_view, 4> names_of(GridEncoding /*unused*/) {
    return {"links", "inner", "bits", "mesh"};
}

/// From 0, at the grid's least x and y.
struct GridCell {
    int column = 0;
    int row = 0;

    bool operator==(const GridCell&) const = default;
};

constexpr GridCell operator+(GridCell a, GridCell b) {
    return {a.column + b.column, a.row + b.row};
}

/// The steps to a cell's neighbours, in the order of its bits.
inline constexpr std::array<GridCell, 8> grid_ways{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

/// Where a grid lies.
struct GridFrame {
    static constexpr std::int64_t most_cells = 64'000'000;

    /// A cell's side, in metres.
    float cell = 2;
    /// How many cells the grid's corner is from the world's origin.
    int first_column = 0;
    int first_row = 0;
    int columns = 0;
    int rows = 0;

    bool holds(GridCell at) const { return at.column >= 0 && at.column < columns && at.row >= 0 && at.row < rows; }
    std::size_t count() const { return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows); }
    std::size_t index_of(GridCell at) const {
        return static_cast<std::size_t>(at.row) * static_cast<std::size_t>(columns) +
               static_cast<std::size_t>(at.column);
    }

    Vec2 centre_of(GridCell at) const;
    /// The cell that a point is in, or else the nearest.
    GridCell cell_near(Vec2 point) const;

    static void fields(auto& self, auto&& field) {
        field("cell", self.cell);
        field("first_column", self.first_column);
        field("first_row", self.first_row);
        field("columns", self.columns);
        field("rows", self.rows);
    }
};

/// What a server remembers of one mover. Only `mesh` uses more than `at`.
struct GridWalker {
    Vec2 at;
    /// Of the feet: now, and when they were last on the ground.
    float z = 0;
    float takeoff_z = 0;
    /// The least time that can have passed since then.
    float seconds_in_air = 0;
};

class WalkMesh;

/// It never changes, so any number of threads may ask at once.
class PassabilityGrid {
public:
    /// Several players come back to life side by side, this many metres from the spawn at most.
    static constexpr float spawn_radius = 2.5f;

    /// `cells` runs row by row, with 1 for open; for `bits` and `mesh`, eight to a byte from the lowest bit. Throws an
    /// Error if it does not fit the frame.
    PassabilityGrid(GridEncoding encoding, GridFrame frame, std::vector<std::uint8_t> cells, std::vector<Vec2> spawns,
                    std::shared_ptr<const WalkMesh> mesh = {});

    /// Both throw an Error, with the name in it, for anything but a whole grid file.
    static PassabilityGrid load(const std::string& path);
    static PassabilityGrid parse(std::string_view bytes, const std::string& name);

    std::string file_bytes() const;

    GridEncoding encoding() const { return encoding_; }
    const GridFrame& frame() const { return frame_; }

    /// Null for the other encodings.
    const WalkMesh* mesh() const { return mesh_.get(); }

    /// Where players may come back to life.
    const std::vector<Vec2>& spawns() const { return spawns_; }

    /// A cell's byte, or for `bits` and `mesh` its bit. 0 outside the grid.
    std::uint8_t at(GridCell cell) const;

    /// Whether a step by one of `grid_ways` is allowed. Only `links` has the last four.
    bool is_open(GridCell from, std::size_t way) const;

    bool covers(Vec2 point) const { return is_inside(in_cells(point)); }

    /// Starts a mover at a point that is trusted, or at the nearest cell if that is off the grid. It stands on the
    /// floor that is under `z`. With no `z` that is the floor of a spawn nearby, or else the lowest.
    GridWalker place(Vec2 point, std::optional<float> z = {}) const;

    /// Makes a straight move. If that is not allowed, it returns where it has put the walker instead: back at the
    /// move's start for `mesh`, and otherwise at the centre of the last good cell. Any point is safe to pass. A move
    /// that leaves the grid, or has a NaN in it, is refused. With the feet's new `z`, `mesh` allows jumps too, and
    /// refuses a height that the mover could not be at. `walker.z` is then the one to put it back to.
    std::optional<Vec2> move(GridWalker& walker, Vec2 to, std::optional<float> z = {}) const;

    /// The same with no memory of earlier moves, so `from` is on the floor that `place` would choose.
    std::optional<Vec2> check(Vec2 from, Vec2 to) const {
        const Vec2 start = in_cells(from);
        const Vec2 end = in_cells(to);
        // Most moves of one tick stay in their cell, and need no memory read at all.
        if ((encoding_ == GridEncoding::links || encoding_ == GridEncoding::bits) && is_inside(start) &&
            is_inside(end) && static_cast<int>(start.x) == static_cast<int>(end.x) &&
            static_cast<int>(start.y) == static_cast<int>(end.y)) {
            return std::nullopt;
        }
        return mesh_ ? check_on_mesh(from, to) : trace(from, to);
    }

private:
    Vec2 in_cells(Vec2 point) const { return point * cells_a_metre_ - corner_; }
    bool is_inside(Vec2 place) const { return place.x >= 0 && place.x < size_.x && place.y >= 0 && place.y < size_.y; }
    bool has_a_bit_a_cell() const { return encoding_ == GridEncoding::bits || encoding_ == GridEncoding::mesh; }
    std::optional<Vec2> trace(Vec2 from, Vec2 to) const;
    bool walk_on_mesh(GridWalker& walker, Vec2 to, std::optional<float> z) const;
    bool is_all_open(Vec2 from, Vec2 to) const;
    std::optional<Vec2> check_on_mesh(Vec2 from, Vec2 to) const;

    GridEncoding encoding_;
    GridFrame frame_;
    std::vector<std::uint8_t> cells_;
    std::vector<Vec2> spawns_;
    std::shared_ptr<const WalkMesh> mesh_;
    float cells_a_metre_;
    /// The frame, in cells.
    Vec2 corner_;
    Vec2 size_;
};

} // namespace tickyard
