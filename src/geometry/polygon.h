#pragma once

#include "tickyard/core/vector.h"

#include <algorithm>
#include <span>
#include <vector>

namespace tickyard {

/// The part of a convex polygon that is on the `side` (1 or -1) of a value of x or y.
std::vector<Vec3> cut_polygon(const std::vector<Vec3>& polygon, int axis, float value, float side);

/// Adds to `kept` the points after the first that are needed to stay near them all (Douglas and Peucker).
template <class List>
void simplify(std::span<const Vec2> points, float tolerance, List& kept) {
    while (points.size() > 1) {
        const Vec2 along = points.back() - points.front();
        std::size_t farthest = points.size() - 1;
        float most = tolerance;
        for (std::size_t index = 1; index + 1 < points.size(); ++index) {
            const Vec2 arm = points[index] - points.front();
            const float share = along != Vec2{} ? dot(arm, along) / dot(along, along) : 0;
            if (const float distance = length(arm - along * std::clamp(share, 0.0f, 1.0f)); distance > most) {
                most = distance;
                farthest = index;
            }
        }
        if (farthest + 1 == points.size()) {
            kept.push_back(points.back());
            return;
        }
        simplify(points.first(farthest + 1), tolerance, kept);
        points = points.subspan(farthest);
    }
}

/// Covers a grid's cells, other than those that are 0, with rectangles of one value each. Each is as wide as it can be,
/// and then as tall. It calls `visit(value, column, row, width, height)`.
template <class T>
void for_each_rectangle(std::vector<T> cells, int columns, const auto& visit) {
    for (int first = 0; first < std::ssize(cells); ++first) {
        const auto corner = cells.begin() + first;
        if (const T value = *corner; value != 0) {
            const auto differs = [&](T other) { return other != value; };
            const auto across =
                static_cast<int>(std::find_if(corner, corner + (columns - first % columns), differs) - corner);
            int deep = 0;
            for (int row = first; row < std::ssize(cells) && std::none_of(&cells[row], &cells[row] + across, differs);
                 row += columns, ++deep) {
                std::fill_n(&cells[row], across, 0);
            }
            visit(value, first % columns, first / columns, across, deep);
        }
    }
}

} // namespace tickyard
