// The falling-sand loop that anyone would write first.
#pragma once

#include "tickyard/core/random.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace tickyard::bench {

/// One byte a cell, from the bottom up, one cell a tick. It has a rim of wall, so it never tests a bound.
class PlainLoop {
public:
    enum Matter : std::uint8_t { empty, water, sand, wall };

    using Filling = Matter (*)(int row, Random& random);

    static constexpr int side = 1024;

    explicit PlainLoop(Filling matter_in_row) : cells_(stride * (side + 1), wall) {
        Random random{1};
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                at(x, y) = matter_in_row(y, random);
            }
        }
    }

    Matter& at(int x, int y) { return cells_[static_cast<std::size_t>(y * stride + x + 1)]; }
    std::int64_t count(Matter matter) const { return std::ranges::count(cells_, matter); }
    std::span<const Matter> cells() const { return cells_; }

    void step() {
        for (int y = side - 1; y >= 0; --y) {
            // One draw for a row, and the sweep's way alternates, so that it leans to neither side.
            const std::uint64_t coins = random_.next();
            const std::ptrdiff_t way = (y + ticks_) % 2 == 0 ? 1 : -1;
            Matter* cell = &at(way > 0 ? 0 : side - 1, y);
            for (int x = 0; x < side; ++x, cell += way) {
                if (*cell != empty) {
                    move(cell, (coins >> x % 64 & 1) != 0 ? 1 : -1);
                }
            }
        }
        ++ticks_;
    }

private:
    static constexpr std::ptrdiff_t stride = side + 2;

    static void move(Matter* cell, std::ptrdiff_t first) {
        const Matter matter = *cell;
        const auto into = [&](std::ptrdiff_t offset) {
            const bool lighter = cell[offset] < matter;
            if (lighter) {
                *cell = std::exchange(cell[offset], matter);
            }
            return lighter;
        };
        if (!into(stride) && !into(stride + first) && !into(stride - first) && matter == water && !into(first)) {
            into(-first);
        }
    }

    std::vector<Matter> cells_;
    Random random_{2};
    int ticks_ = 0;
};

/// Half full of sand and water.
inline PlainLoop::Matter scattered(int /*row*/, Random& random) {
    return static_cast<PlainLoop::Matter>(std::max(random.whole(-1, 2), 0));
}

} // namespace tickyard::bench
