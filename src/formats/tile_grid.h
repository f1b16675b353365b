// Where the cells of a tile layer lie.
#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>
#include <optional>
#include <vector>

namespace tickyard::tilemap {

struct Cell {
    int column = 0;
    int row = 0;

    bool operator==(const Cell&) const = default;
};

struct Grid {
    /// Staggered cells are diamonds, in rows that are shifted as those of hexagons are.
    enum class Shape : std::uint8_t { orthogonal, isometric, staggered, hexagonal };

    Shape shape = Shape::orthogonal;
    /// The top left of the box round cell 0, 0, if that is not one of the shifted.
    Vec2 origin;
    Vec2 cell_size{16, 16};
    /// The cells that there are.
    Cell first;
    int columns = 0;
    int rows = 0;

    /// Columns are shifted and not rows; and the even ones, and not the odd.
    bool stagger_x = false;
    bool stagger_even = false;
    /// The length of a hexagon's two sides that are along an axis.
    float side = 0;

    /// The order in which orthogonal cells are drawn.
    bool leftwards = false;
    bool upwards = false;

    /// The top left of the box round a cell.
    Vec2 corner_of(Cell cell) const;
    std::vector<Vec2> outline_of(Cell cell) const;

    /// It need not be one that there is.
    Cell cell_at(Vec2 point) const;

    /// Its place among the cells, row by row; nothing if there is no such cell.
    std::optional<std::size_t> index_of(Cell cell) const;

    /// All that may touch a box, from the back to the front.
    std::vector<Cell> cells_in(Vec2 low, Vec2 high) const;

    /// The top left and the bottom right of all the cells.
    std::pair<Vec2, Vec2> bounds() const;
};

} // namespace tickyard::tilemap
