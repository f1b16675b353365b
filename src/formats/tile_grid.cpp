#include "formats/tile_grid.h"

#include <algorithm>
#include <array>

namespace tickyard::tilemap {
namespace {

int cell_number(double position) {
    return static_cast<int>(std::clamp(std::floor(position), -1e9, 1e9));
}

Vec2 transposed(Vec2 point, bool swap) {
    return swap ? Vec2{point.y, point.x} : point;
}

/// From one cell to the next along a shifted row, and from one row to the next. Tiled rounds both to whole pixels.
Vec2 stagger_pitch(const Grid& grid) {
    const Vec2 size = transposed(grid.cell_size, grid.stagger_x);
    return {2 * std::max(std::floor(size.x / 2), 1.0f),
            std::max(std::floor((size.y - grid.side) / 2) + grid.side, 1.0f)};
}

/// Whether a point is in a convex polygon that runs clockwise on the screen.
bool encloses(const std::vector<Vec2>& polygon, Vec2 point) {
    Vec2 from = polygon.back();
    return std::ranges::all_of(polygon, [&](Vec2 to) {
        const Vec2 edge = to - from;
        const Vec2 arm = point - from;
        from = to;
        return edge.x * arm.y >= edge.y * arm.x;
    });
}

} // namespace

Vec2 Grid::corner_of(Cell cell) const {
    const Vec2 place{static_cast<float>(cell.column), static_cast<float>(cell.row)};
    if (shape == Shape::orthogonal) {
        return origin + Vec2{place.x * cell_size.x, place.y * cell_size.y};
    }
    if (shape == Shape::isometric) {
        return origin + Vec2{(place.x - place.y) * cell_size.x, (place.x + place.y) * cell_size.y} * 0.5f;
    }
    const bool shifted = ((stagger_x ? cell.column : cell.row) % 2 == 0) == stagger_even;
    const Vec2 pitch = stagger_pitch(*this);
    const Vec2 along = transposed(place, stagger_x);
    return origin + transposed({(along.x + (shifted ? 0.5f : 0)) * pitch.x, along.y * pitch.y}, stagger_x);
}

std::vector<Vec2> Grid::outline_of(Cell cell) const {
    const auto [width, height] = cell_size;
    std::vector<Vec2> points{{0, 0}, {width, 0}, {width, height}, {0, height}};
    if (shape != Shape::orthogonal) {
        const Vec2 low = (cell_size - transposed({0, side}, stagger_x)) * 0.5f;
        const Vec2 high = cell_size - low;
        points = {{low.x, 0},       {high.x, 0},     {width, low.y}, {width, high.y},
                  {high.x, height}, {low.x, height}, {0, high.y},    {0, low.y}};
        points.erase(std::unique(points.begin(), points.end()), points.end());
    }
    for (Vec2& point : points) {
        point = point + corner_of(cell);
    }
    return points;
}

Cell Grid::cell_at(Vec2 point) const {
    const double across = static_cast<double>(point.x - origin.x) / cell_size.x;
    const double along = static_cast<double>(point.y - origin.y) / cell_size.y;
    if (shape == Shape::orthogonal) {
        return {cell_number(across), cell_number(along)};
    }
    if (shape == Shape::isometric) {
        return {cell_number(along + across - 0.5), cell_number(along - across + 0.5)};
    }
    const Vec2 pitch = transposed(stagger_pitch(*this), stagger_x);
    const Cell guess{cell_number((point.x - origin.x) / pitch.x), cell_number((point.y - origin.y) / pitch.y)};
    for (const int up_by : {0, 1}) {
        for (const int left_by : {0, 1}) {
            if (const Cell cell{guess.column - left_by, guess.row - up_by}; encloses(outline_of(cell), point)) {
                return cell;
            }
        }
    }
    return guess;
}

std::optional<std::size_t> Grid::index_of(Cell cell) const {
    const std::int64_t column = std::int64_t{cell.column} - first.column;
    const std::int64_t row = std::int64_t{cell.row} - first.row;
    const bool inside = column >= 0 && column < columns && row >= 0 && row < rows;
    return inside ? std::optional(static_cast<std::size_t>(row * columns + column)) : std::nullopt;
}

std::vector<Cell> Grid::cells_in(Vec2 low, Vec2 high) const {
    const std::array corners{cell_at(low), cell_at({high.x, low.y}), cell_at(high), cell_at({low.x, high.y})};
    const auto [left, right] = std::ranges::minmax(corners, {}, &Cell::column);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Cell::row);
    const Cell from{std::max(left.column - 1, first.column), std::max(top.row - 1, first.row)};
    const Cell to{std::min(right.column + 1, first.column + columns - 1),
                  std::min(bottom.row + 1, first.row + rows - 1)};
    std::vector<Cell> cells;
    for (int row = from.row; row <= to.row; ++row) {
        for (int column = from.column; column <= to.column; ++column) {
            cells.push_back(
                {leftwards ? to.column - (column - from.column) : column, upwards ? to.row - (row - from.row) : row});
        }
    }
    if (shape != Shape::orthogonal) {
        std::ranges::sort(cells, {}, [&](Cell cell) { return std::pair(corner_of(cell).y, cell.column); });
    }
    return cells;
}

std::pair<Vec2, Vec2> Grid::bounds() const {
    Vec2 low = corner_of(first);
    Vec2 high = low;
    // The two outermost of each, since one of them may be shifted.
    for (const int row : {0, 1, rows - 2, rows - 1}) {
        for (const int column : {0, 1, columns - 2, columns - 1}) {
            if (const Cell cell{first.column + column, first.row + row}; index_of(cell)) {
                const Vec2 corner = corner_of(cell);
                low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
                high = {std::max(high.x, corner.x + cell_size.x), std::max(high.y, corner.y + cell_size.y)};
            }
        }
    }
    return {low, high};
}

} // namespace tickyard::tilemap
