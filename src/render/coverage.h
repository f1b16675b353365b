#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>
#include <span>
#include <vector>

namespace tickyard {

/// One bit for each pixel of a picture, which is set once a polygon has covered the pixel's centre.
class Coverage {
public:
    /// Makes it a picture of this size with nothing covered.
    void clear(Vec2 size);

    /// The polygon is convex, and may reach out of the picture.
    void cover(std::span<const Vec2> corners);

    /// Whether the picture is covered wherever it meets this rectangle, and for a pixel round it.
    bool covers(Vec2 low, Vec2 high) const;

private:
    /// The pixels of a row or a column from `first` up to `end`.
    struct Range {
        int first = 0;
        int end = 0;
    };

    static Range centres_between(float from, float to, int count);
    void for_each_word(Range columns, auto&& visit) const;

    int width_ = 0;
    int height_ = 0;
    /// In strips that are 64 pixels wide, each from its first row to its last.
    std::vector<std::uint64_t> words_;
    /// For each row, where the polygon's left and right edges cross it.
    std::vector<Vec2> crossings_;
};

} // namespace tickyard
