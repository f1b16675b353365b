// A sweep from the top down, in bands. No corner and no crossing lies inside a band, so the edges that pass through one
// keep their order, and every second gap between them is a trapezoid.
#include "render/trapezoids.h"

namespace tickyard {
namespace {

struct PolygonEdge {
    Vec2 top;
    Vec2 bottom;

    float slope() const { return (bottom.x - top.x) / (bottom.y - top.y); }
    Vec2 at(float y) const { return {mix(top.x, bottom.x, (y - top.y) / (bottom.y - top.y)), y}; }
};

} // namespace

std::vector<Trapezoid> trapezoids_of(std::span<const Vec2> polygon, float height) {
    // Crossings that are closer together than this share a band, which bounds the work.
    constexpr float thinnest = 0.5f;
    std::vector<Trapezoid> all;
    std::vector<PolygonEdge> edges;
    if (!std::ranges::all_of(polygon, [](Vec2 corner) { return length(corner) < 1e9f; })) {
        return all;
    }
    for (float y = 0, next = 0; y < height; y = next) {
        next = height;
        edges.clear();
        for (std::size_t index = 0; index < polygon.size(); ++index) {
            const auto [top, bottom] = std::minmax(polygon[index], polygon[(index + 1) % polygon.size()],
                                                   [](Vec2 a, Vec2 b) { return a.y < b.y; });
            next = polygon[index].y > y ? std::min(next, polygon[index].y) : next;
            if (top.y <= y && y < bottom.y) {
                edges.push_back({top, bottom});
            }
        }
        const float just_below = std::min(y + thinnest, next) / 2 + y / 2;
        std::ranges::sort(edges, {}, [&](const PolygonEdge& edge) { return edge.at(just_below).x; });
        for (std::size_t right = 1; right < edges.size(); ++right) {
            if (const float closing = edges[right - 1].slope() - edges[right].slope(); closing > 0) {
                next =
                    std::min(next, y + std::max(thinnest, (edges[right].at(y).x - edges[right - 1].at(y).x) / closing));
            }
        }
        for (std::size_t right = 1; right < edges.size(); right += 2) {
            all.push_back(
                {edges[right - 1].at(y), edges[right - 1].at(next), edges[right].at(next), edges[right].at(y)});
        }
    }
    return all;
}

} // namespace tickyard
