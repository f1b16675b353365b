#pragma once

#include "tickyard/core/vector.h"

namespace tickyard {

/// A rectangle with y down, by its top left corner.
struct Rect {
    Vec2 corner;
    Vec2 size;

    bool operator==(const Rect&) const = default;

    Vec2 centre() const { return corner + size * 0.5f; }
    Vec2 end() const { return corner + size; }
    bool holds(Vec2 point) const {
        return point.x >= corner.x && point.y >= corner.y && point.x < end().x && point.y < end().y;
    }
    bool meets(Rect other) const {
        return corner.x < other.end().x && other.corner.x < end().x && corner.y < other.end().y &&
               other.corner.y < end().y;
    }
    Rect grown(float by) const { return {corner - Vec2{by, by}, size + Vec2{2 * by, 2 * by}}; }
};

/// What two rectangles share. Its size is zero if that is nothing.
inline Rect overlap(Rect a, Rect b) {
    const Vec2 corner{std::max(a.corner.x, b.corner.x), std::max(a.corner.y, b.corner.y)};
    const Vec2 end{std::min(a.end().x, b.end().x), std::min(a.end().y, b.end().y)};
    return end.x > corner.x && end.y > corner.y ? Rect{corner, end - corner} : Rect{};
}

/// The rectangle of that size whose middle is at a point.
inline Rect centred(Vec2 middle, Vec2 size) {
    return {middle - size * 0.5f, size};
}

/// The rectangle of that size whose bottom edge has its middle at a point.
inline Rect standing(Vec2 foot, Vec2 size) {
    return {foot - Vec2{size.x / 2, size.y}, size};
}

/// The largest of that shape that fits in the middle of another, enlarged by no more than `most`.
inline Rect fitted(Vec2 size, Rect into, float most = infinity) {
    return centred(into.centre(), size * std::min({into.size.x / size.x, into.size.y / size.y, most}));
}

} // namespace tickyard
