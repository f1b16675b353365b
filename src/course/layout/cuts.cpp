// A cut works on a shape's surface. Each face loses what is inside the box, and each of the box's own faces is turned
// inwards and kept where it is inside the shape. The result is closed again, and has no faces within it.
//
// A face that lies in the very plane of one of the box's goes if the two face the same way, as the foot of a wall does
// under a doorway. It stays if they face each other, as the floor there does.
#include "course/layout/cuts.h"

namespace tickyard::course {
namespace {

/// Metres. A corner this near to one of a box's planes is on it. Rounding grows with distance from the origin.
float flush_at(const Convex& box) {
    return 2e-4f + 3e-7f * dot(absolute(box.centre) + box.half, {1, 1, 1});
}

/// They face outwards.
std::array<Plane, 6> planes_of(const Convex& box) {
    std::array<Plane, 6> planes;
    for (std::size_t side = 0; side < planes.size(); ++side) {
        const Vec3 normal = box.axes[side / 2] * (side % 2 == 0 ? -1.0f : 1.0f);
        planes[side] = {normal, box.centre + normal * box.half[static_cast<int>(side / 2)]};
    }
    return planes;
}

/// Adds what is left of a facet. One that the box misses stays whole.
void add_outside(const Facet& facet, const Convex& box, bool drops_any_flush, std::vector<Facet>& left) {
    const std::size_t before = left.size();
    Facet inside = facet;
    for (const Plane& plane : planes_of(box)) {
        auto [behind, ahead] = split(inside, plane, flush_at(box));
        if (behind.empty() && ahead.empty() && (drops_any_flush || dot(area_normal(facet), plane.normal) > 0)) {
            continue;
        }
        if (behind.empty()) {
            left.resize(before);
            left.push_back(facet);
            return;
        }
        if (!ahead.empty()) {
            left.push_back(std::move(ahead));
        }
        inside = std::move(behind);
    }
}

std::vector<Facet> outside_of(std::vector<Facet> facets, std::span<const Convex> cuts, bool drops_any_flush) {
    for (const Convex& cut : cuts) {
        for (const Facet& facet : std::exchange(facets, {})) {
            add_outside(facet, cut, drops_any_flush, facets);
        }
    }
    return facets;
}

/// One side of a box, seen from within.
Facet inner_side(const Convex& box, std::size_t side) {
    const Plane plane = planes_of(box)[side];
    const auto half_axis = [&](std::size_t axis) { return box.axes[axis % 3] * box.half[static_cast<int>(axis % 3)]; };
    const Vec3 across = half_axis(side / 2 + 1) * (side % 2 == 0 ? 1.0f : -1.0f);
    const Vec3 along = half_axis(side / 2 + 2);
    Facet facet;
    for (const Vec3 corner : {-across - along, across - along, across + along, along - across}) {
        facet.push_back({plane.point + corner, -plane.normal});
    }
    return facet;
}

} // namespace

void add_cut(std::span<Shape> shapes, const Convex& box) {
    const float reach = length(box.half);
    for (Shape& shape : shapes) {
        // Most are far away, and a mesh need not be near its own origin.
        if (!shape.mesh && length(shape.at - box.centre) > reach + length(shape.size)) {
            continue;
        }
        if (contact(shape.box(), box).value_or(Contact{}).depth > flush_at(box)) {
            shape.cuts.push_back(box);
        }
    }
}

std::vector<Facet> outside_cuts(Facet facet, std::span<const Convex> cuts) {
    return outside_of({std::move(facet)}, cuts, false);
}

std::vector<Facet> bared_faces(const Hull& hull, std::span<const Convex> cuts) {
    std::vector<Facet> all;
    for (std::size_t index = 0; index < cuts.size(); ++index) {
        std::vector<Facet> facets;
        for (std::size_t side = 0; side < 6; ++side) {
            Facet facet = inner_side(cuts[index], side);
            for (auto plane = hull.begin(); plane != hull.end() && !facet.empty(); ++plane) {
                facet = split(facet, *plane, flush_at(cuts[index])).behind;
            }
            if (!facet.empty()) {
                facets.push_back(std::move(facet));
            }
        }
        // Where an earlier cut shares a plane with this one, it has made that face already, or has left none.
        facets = outside_of(outside_of(std::move(facets), cuts.first(index), true), cuts.subspan(index + 1), false);
        all.insert(all.end(), facets.begin(), facets.end());
    }
    return all;
}

} // namespace tickyard::course
