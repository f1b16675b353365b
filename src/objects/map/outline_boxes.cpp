// The collision code knows only boxes and round shapes. So each edge of a polygon becomes a thin box just inside it,
// which is what a sweep or a ray meets, as with a chain in Box2D. Level strips then fill most of the inside, so that
// what starts there is found too.
//
// Nothing may stick out through a sloping edge, or whatever slides along it would catch. A sloping edge's own box does
// stick out a little at a sharp corner, where a slope has its neighbour to hide that in.
#include "objects/map/outline_boxes.h"

#include "sim/flat.h"

namespace tickyard::objects {
namespace {

/// In pixels. Much thinner is lost in rounding far from the origin.
constexpr float edge_thickness = 0.5f;

float cross_of(Vec2 a, Vec2 b) {
    return a.x * b.y - a.y * b.x;
}

/// Its first axis is `normal`, which wins when a sweep meets a corner.
Convex box_facing(Vec2 centre, Vec2 normal, Vec2 half) {
    // It is deeper than it is wide, so that the shortest way apart is always in the plane.
    return {in_plane(centre),
            {in_plane(normal), Vec3{0 - normal.y, normal.x, 0}, up},
            {half.x, half.y, half.x + half.y + 1}};
}

std::optional<Convex> as_rectangle(const std::vector<Vec2>& points) {
    if (points.size() != 4) {
        return std::nullopt;
    }
    const Vec2 across = points[1] - points[0];
    const Vec2 along = points[3] - points[0];
    const Vec2 size{length(across), length(along)};
    if (std::abs(dot(across, along)) > 1e-3f * size.x * size.y || length(points[1] + along - points[2]) > 0.01f) {
        return std::nullopt;
    }
    return box_facing((points[0] + points[2]) * 0.5f, {across.x / size.x, across.y / size.x}, size * 0.5f);
}

/// How much of an edge's box must go at a corner, to stay inside the next edge.
float setback(Vec2 before, Vec2 after) {
    const float turn = cross_of(before, after);
    return turn > 0 && dot(before, after) < 0 ? 2 * edge_thickness * -dot(before, after) / turn : 0;
}

/// The points run clockwise on the screen.
void add_edges(const std::vector<Vec2>& points, bool closed, std::vector<Convex>& boxes) {
    const std::size_t count = points.size();
    const auto edge = [&](std::size_t index) { return points[(index + 1) % count] - points[index % count]; };
    for (std::size_t index = 0; index + (closed ? 0 : 1) < count; ++index) {
        const float whole = length(edge(index));
        const Vec2 way{edge(index).x / whole, edge(index).y / whole};
        const bool trimmed = closed && (way.x == 0 || way.y == 0);
        const float from = trimmed ? setback(edge(index + count - 1), way) : 0;
        const float to = whole - (trimmed ? setback(way, edge(index + 1)) : 0);
        // A line has no inside, so its boxes hang below it.
        const Vec2 outward = Vec2{way.y, -way.x} * (closed || way.x >= 0 ? 1.0f : -1.0f);
        if (from < to) {
            boxes.push_back(box_facing(points[index] + way * ((from + to) / 2) - outward * (edge_thickness / 2),
                                       outward, {edge_thickness / 2, (to - from) / 2}));
        }
    }
}

void add_strip(const std::vector<Vec2>& points, float top, float bottom, std::vector<Convex>& boxes) {
    // The least and the most x of each edge that crosses the strip.
    std::vector<std::pair<float, float>> crossings;
    Vec2 from = points.back();
    for (const Vec2 to : points) {
        if (std::min(from.y, to.y) <= top && std::max(from.y, to.y) >= bottom) {
            const auto x_at = [&](float y) { return from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y); };
            crossings.emplace_back(std::min(x_at(top), x_at(bottom)), std::max(x_at(top), x_at(bottom)));
        }
        from = to;
    }
    std::ranges::sort(crossings);
    for (std::size_t index = 1; index < crossings.size(); index += 2) {
        const float left = crossings[index - 1].second + edge_thickness / 2;
        const float right = crossings[index].first - edge_thickness / 2;
        if (left < right) {
            boxes.push_back(flat_box({left, top}, {right, bottom}));
        }
    }
}

void add_inside(const std::vector<Vec2>& points, std::vector<Convex>& boxes) {
    std::vector<float> heights;
    heights.reserve(points.size());
    for (const Vec2 point : points) {
        heights.push_back(point.y);
    }
    std::ranges::sort(heights);
    const float pitch = std::max((heights.back() - heights.front()) / 64, 4.0f);
    for (std::size_t index = 1; index < heights.size(); ++index) {
        const float top = heights[index - 1];
        const float span = heights[index] - top;
        const auto strips = static_cast<int>(std::ceil(span / pitch));
        const auto height = [&](int strip) {
            return strip == strips ? heights[index]
                                   : top + span * static_cast<float>(strip) / static_cast<float>(strips);
        };
        for (int strip = 0; strip < strips; ++strip) {
            if (height(strip) < height(strip + 1)) {
                add_strip(points, height(strip), height(strip + 1), boxes);
            }
        }
    }
}

} // namespace

Convex flat_box(Vec2 low, Vec2 high) {
    return box_facing((low + high) * 0.5f, {1, 0}, (high - low) * 0.5f);
}

std::vector<Convex> boxes_of(const tilemap::Outline& outline) {
    const auto is_same = [](Vec2 a, Vec2 b) { return length(a - b) < 0.01f; };
    std::vector<Vec2> points = outline.points;
    points.erase(std::unique(points.begin(), points.end(), is_same), points.end());
    while (outline.closed && points.size() > 1 && is_same(points.front(), points.back())) {
        points.pop_back();
    }
    const bool closed = outline.closed && points.size() > 2;
    if (const std::optional<Convex> box = closed ? as_rectangle(points) : std::nullopt) {
        return {*box};
    }
    std::vector<Convex> boxes;
    if (closed) {
        float area = 0;
        for (std::size_t index = 2; index < points.size(); ++index) {
            area += cross_of(points[index - 1] - points[0], points[index] - points[0]);
        }
        if (area < 0) {
            std::ranges::reverse(points);
        }
    }
    add_edges(points, closed, boxes);
    if (closed) {
        add_inside(points, boxes);
    }
    return boxes;
}

} // namespace tickyard::objects
