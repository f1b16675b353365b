// Something that cells give off, such as light or smoke, spread softly over the cells near them.
#pragma once

#include "sand/atoms/atom.h"

#include <vector>

namespace tickyard::sand {

/// It is gathered in squares of `side` cells. A T can be added to another, and multiplied by a float.
template <class T, int side>
class Blur {
public:
    /// The area must not be to the left of the world or above it.
    explicit Blur(Area area)
        : origin_{(area.low.x / side - 2) * side, (area.low.y / side - 2) * side},
          size_{area.size().x / side + 6, area.size().y / side + 6} {}

    bool empty() const { return squares_.empty(); }

    /// The cells that have a square.
    Area area() const { return {origin_, origin_ + Cell{size_.x * side, size_.y * side}}; }

    void add(Cell cell, T amount) {
        squares_.resize(index({0, size_.y}));
        T& square = squares_[index({(cell.x - origin_.x) / side, (cell.y - origin_.y) / side})];
        square = square + amount * (1.0f / (side * side));
    }

    /// Each time, every square becomes the mean of those within so many of it.
    void spread(int squares, int times) {
        std::vector<T> before;
        for (int pass = 0; pass < 2 * times && !empty(); ++pass) {
            before = squares_;
            const Cell way{pass % 2, 1 - pass % 2};
            Area{{}, size_}.for_each([&](Cell cell) {
                T sum{};
                for (int step = -squares; step <= squares; ++step) {
                    sum = sum + before[index({std::clamp(cell.x + way.x * step, 0, size_.x - 1),
                                              std::clamp(cell.y + way.y * step, 0, size_.y - 1)})];
                }
                squares_[index(cell)] = sum * (1.0f / static_cast<float>(2 * squares + 1));
            });
        }
    }

    std::vector<T>& squares() { return squares_; }

    /// It must not be empty.
    T at(Cell cell) const {
        const Cell from = cell - origin_ - Cell{side / 2, side / 2};
        const T* upper = &squares_[index({from.x / side, from.y / side})];
        const T* lower = upper + size_.x;
        const Vec2 share = Cell{from.x % side, from.y % side}.centre() * (1.0f / side);
        const auto between = [](T a, T b, float part) { return a * (1 - part) + b * part; };
        return between(between(upper[0], upper[1], share.x), between(lower[0], lower[1], share.x), share.y);
    }

private:
    std::size_t index(Cell cell) const { return static_cast<std::size_t>(std::int64_t{cell.y} * size_.x + cell.x); }

    Cell origin_;
    Cell size_;
    std::vector<T> squares_;
};

} // namespace tickyard::sand
