#include "render/coverage.h"

#include <algorithm>
#include <utility>

namespace tickyard {

Coverage::Range Coverage::centres_between(float from, float to, int count) {
    // Counting from the far end makes the cast round up. What is not a number ends up beyond the picture.
    const auto next_centre = [count](float along) {
        const auto size = static_cast<float>(count);
        return count - static_cast<int>(std::min(size, std::max(0.0f, size + 0.5f - along)));
    };
    return {next_centre(from), next_centre(to)};
}

/// Gives the place of each word of the first row that holds some of the columns, and their bits in it.
void Coverage::for_each_word(Range columns, auto&& visit) const {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    for (int x = columns.first; x < columns.end; x = (x | 63) + 1) {
        const int place = x / 64 * height_;
        visit(static_cast<std::size_t>(place), all << x % 64 & all >> std::max((x | 63) + 1 - columns.end, 0));
    }
}

void Coverage::clear(Vec2 size) {
    width_ = static_cast<int>(size.x);
    height_ = static_cast<int>(size.y);
    words_.assign(static_cast<std::size_t>((width_ + 63) / 64) * static_cast<std::size_t>(height_), 0);
    crossings_.assign(static_cast<std::size_t>(height_), {infinity, -infinity});
}

[[gnu::flatten]] void Coverage::cover(std::span<const Vec2> corners) {
    Range rows{height_, 0};
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const auto [top, bottom] =
            std::ranges::minmax(corners[index], corners[(index + 1) % corners.size()], {}, &Vec2::y);
        const Range crossed = centres_between(top.y, bottom.y, height_);
        const float slope = crossed.first < crossed.end ? (bottom.x - top.x) / (bottom.y - top.y) : 0;
        for (int row = crossed.first; row < crossed.end; ++row) {
            const float x = top.x + slope * std::clamp(static_cast<float>(row) + 0.5f - top.y, 0.0f, bottom.y - top.y);
            Vec2& ends = crossings_[static_cast<std::size_t>(row)];
            ends = {std::min(ends.x, x), std::max(ends.y, x)};
        }
        rows = {std::min(rows.first, crossed.first), std::max(rows.end, crossed.end)};
    }
    for (int row = rows.first; row < rows.end; ++row) {
        const Vec2 ends = std::exchange(crossings_[static_cast<std::size_t>(row)], {infinity, -infinity});
        for_each_word(centres_between(ends.x, ends.y, width_), [&](std::size_t word, std::uint64_t bits) {
            words_[word + static_cast<std::size_t>(row)] |= bits;
        });
    }
}

[[gnu::flatten]] bool Coverage::covers(Vec2 low, Vec2 high) const {
    const Range rows = centres_between(low.y - 1, high.y + 1, height_);
    const Range columns = centres_between(low.x - 1, high.x + 1, width_);
    bool covered = true;
    for_each_word(columns, [&](std::size_t word, std::uint64_t bits) {
        for (int row = rows.first; row < rows.end && covered; ++row) {
            covered = (bits & ~words_[word + static_cast<std::size_t>(row)]) == 0;
        }
    });
    return covered;
}

} // namespace tickyard
