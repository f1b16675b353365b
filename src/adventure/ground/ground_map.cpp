// A painted ground map as polygons, so that one search serves both.
#include "adventure/ground/ground.h"

#include "geometry/polygon.h"

#include <array>
#include <deque>

namespace tickyard::adventure {
namespace {

class Mask {
public:
    explicit Mask(const Image& image) : image_(image) {}

    std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(image_.width) + static_cast<std::size_t>(x);
    }
    int grey(int x, int y) const { return image_.pixels[4 * index(x, y) + 1]; }

    bool has(int x, int y) const {
        if (x < 0 || y < 0 || x >= image_.width || y >= image_.height) {
            return false;
        }
        // A colour profile can leave a grey a little off.
        constexpr int tint = 4;
        const std::uint8_t* pixel = &image_.pixels[4 * index(x, y)];
        return pixel[3] >= 128 && std::abs(pixel[0] - pixel[1]) <= tint && std::abs(pixel[2] - pixel[1]) <= tint;
    }

private:
    const Image& image_;
};

/// Follows the edges of pixels from the top left corner of one, with the ground on its right. It marks the pixels
/// whose tops it passes.
Ring trace(const Mask& mask, int first_x, int first_y, std::vector<bool>& passed) {
    // East, south, west and north, each with the pixel that is ahead on the right.
    constexpr std::array<std::array<int, 4>, 4> ways{{{1, 0, 0, 0}, {0, 1, -1, 0}, {-1, 0, -1, -1}, {0, -1, 0, -1}}};
    Ring ring;
    int x = first_x;
    int y = first_y;
    std::size_t way = 0;
    do {
        if (way == 0) {
            passed[mask.index(x, y)] = true;
        }
        x += ways[way][0];
        y += ways[way][1];
        const auto ahead = [&](std::size_t of) { return mask.has(x + ways[of][2], y + ways[of][3]); };
        const std::size_t left = (way + 3) % 4;
        const std::size_t next = !ahead(way) ? (way + 1) % 4 : (ahead(left) ? left : way);
        if (next != way) {
            ring.push_back({static_cast<float>(x), static_cast<float>(y)});
        }
        way = next;
    } while (x != first_x || y != first_y || way != 0);
    return ring;
}

Ring simplified(Ring ring, float tolerance) {
    ring.push_back(ring.front());
    Ring kept{ring.front()};
    simplify(ring, tolerance, kept);
    kept.pop_back();
    return kept;
}

DepthMap depths_of(const Image& image, Vec2 size) {
    const Mask mask(image);
    const int side = std::max(image.height / 100, 1);
    DepthMap depths{.columns = (image.width + side - 1) / side, .rows = (image.height + side - 1) / side};
    const auto cell_at = [&](int x, int y) { return static_cast<std::size_t>(std::ptrdiff_t{y} * depths.columns + x); };
    const Vec2 cell{size.x * static_cast<float>(side) / static_cast<float>(image.width),
                    size.y * static_cast<float>(side) / static_cast<float>(image.height)};
    depths.low = cell * 0.5f;
    depths.high = depths.low +
                  Vec2{cell.x * static_cast<float>(depths.columns - 1), cell.y * static_cast<float>(depths.rows - 1)};
    depths.cells.assign(cell_at(0, depths.rows), 0);
    std::vector<int> counts(depths.cells.size());
    std::deque<std::array<int, 2>> known;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (!mask.has(x, y)) {
                continue;
            }
            const std::size_t at = cell_at(x / side, y / side);
            if (++counts[at] == 1) {
                known.push_back({x / side, y / side});
            }
            const float nearness = 1 - static_cast<float>(mask.grey(x, y)) / 255;
            depths.cells[at] += (nearness - depths.cells[at]) / static_cast<float>(counts[at]);
        }
    }
    // What stands off the ground is as deep as the ground nearest to it.
    for (; !known.empty(); known.pop_front()) {
        const auto [from_x, from_y] = known.front();
        for (const auto [x, y] :
             {std::array{from_x, from_y - 1}, {from_x, from_y + 1}, {from_x - 1, from_y}, {from_x + 1, from_y}}) {
            if (x >= 0 && y >= 0 && x < depths.columns && y < depths.rows && counts[cell_at(x, y)]++ == 0) {
                depths.cells[cell_at(x, y)] = depths.cells[cell_at(from_x, from_y)];
                known.push_back({x, y});
            }
        }
    }
    return depths;
}

} // namespace

Ground Ground::of_map(const Image& map, Vec2 size, std::vector<Ring> blocked) {
    const Mask mask(map);
    std::vector<bool> passed(mask.index(0, map.height));
    std::vector<Ring> outlines;
    for (int y = 0; y < map.height; ++y) {
        for (int x = 0; x < map.width; ++x) {
            if (mask.has(x, y) && !mask.has(x, y - 1) && !passed[mask.index(x, y)]) {
                outlines.push_back(trace(mask, x, y, passed));
            }
        }
    }
    // Just over a pixel straightens stairs of pixels. A ragged map needs more, which also removes its specks.
    const Vec2 pixel{size.x / static_cast<float>(map.width), size.y / static_cast<float>(map.height)};
    for (int doubling = 0;; ++doubling) {
        const float tolerance = std::min(1.2f, 4 / pixel.y) * static_cast<float>(1 << doubling);
        std::vector<Ring> rings;
        std::size_t corners = 0;
        for (const Ring& outline : outlines) {
            if (Ring ring = simplified(outline, tolerance); ring.size() >= 3) {
                corners += ring.size();
                std::ranges::for_each(ring, [&](Vec2& at) { at = {at.x * pixel.x, at.y * pixel.y}; });
                rings.push_back(std::move(ring));
            }
        }
        if (corners <= most_corners) {
            return {std::move(rings), std::move(blocked), depths_of(map, size)};
        }
    }
}

} // namespace tickyard::adventure
