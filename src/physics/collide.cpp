// A manifold is found whole on each step, and not gathered a point at a time as Bullet's own are. That would be state.
//
// First comes the normal: from the separating axes of two boxes, from a face that the other shape lies over, or else
// from Bullet's GJK and EPA. Then, if either shape has a face across that normal, what the other presents to it is
// clipped to the face (Gregorius, "Robust contact creation", 2015). If not, they meet at one point.
#include "physics/collide.h"

#include "geometry/contact.h"
#include "physics/bullet.h"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa3.h>

namespace tickyard::physics {
namespace {

using Kind = Shape::Kind;

/// The cosine of the widest angle between a normal and a face that is taken to lie across it.
constexpr float least_alignment = 0.9986f;

/// In metres. GJK sees the edges of a moving shape as rounded by up to this much.
constexpr float deepest_inset = 0.04f;

/// What a shape presents in some direction: a point, an edge or a face.
struct Feature {
    /// Of a face. Clipping by another adds at most as many again.
    static constexpr std::size_t most_corners = 12;

    std::array<Vec3, 2 * most_corners + 2> points;
    std::size_t count = 0;
    /// Zero for a point.
    Vec3 normal;

    void add(Vec3 point) {
        points[std::min(count, points.size() - 1)] = point;
        count = std::min(count + 1, points.size());
    }
    std::span<const Vec3> corners() const { return std::span(points).first(count); }
};

float sign_of(float number) {
    return number < 0 ? -1.0f : 1.0f;
}

std::size_t largest_axis(Vec3 a) {
    return a.x >= a.y && a.x >= a.z ? 0 : (a.y >= a.z ? 1 : 2);
}

/// The point of it that is furthest along a direction, were it `inset` smaller all round.
Vec3 furthest_point(const Shape& shape, Vec3 way, float inset = 0) {
    const auto along = [](Vec3 axis) { return [axis](Vec3 point) { return dot(point, axis); }; };
    if (shape.kind == Kind::triangle) {
        return std::ranges::max(std::span(shape.corners).first(3), {}, along(way));
    }
    const Convex& frame = shape.frame;
    const Vec3 local = frame.to_local(way);
    Vec3 unit{sign_of(local.x), sign_of(local.y), sign_of(local.z)};
    if (shape.kind == Kind::round) {
        return frame.centre + frame.axes[2] * (unit.z * frame.half.z) + normalised(way) * (frame.radius - inset);
    }
    if (shape.kind == Kind::cylinder) {
        unit = normalised(level(local)) + up * unit.z;
    } else if (shape.kind == Kind::hull) {
        unit = std::ranges::max(shape.hull->points, {}, along(local * frame.half));
    }
    return frame.centre + frame.to_world(unit * (frame.half - Vec3{inset, inset, inset}));
}

void add_cylinder_feature(Feature& feature, const Convex& frame, Vec3 way) {
    const Vec3 local = frame.to_local(way);
    // An end that is nearly level keeps its corners still.
    const Vec3 out = length(level(local)) > 0.02f ? normalised(level(local)) : Vec3{1, 0, 0};
    const auto add = [&](Vec3 unit) { feature.add(frame.centre + frame.to_world(unit * frame.half)); };
    if (std::abs(local.z) < 0.7f) {
        add(out + up);
        add(out + down);
        feature.normal = frame.to_world(out);
        return;
    }
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    for (Vec3 corner = out; feature.count < 8; corner = turned(corner, {half_root, half_root})) {
        add(corner + up * sign_of(local.z));
    }
    feature.normal = frame.axes[2] * sign_of(local.z);
}

/// A hull's face is the best of those at its furthest point.
void add_hull_feature(Feature& feature, const Shape& shape, Vec3 way) {
    const Vec3 stretched = shape.frame.to_local(way) * shape.frame.half;
    const Vec3 tip = std::ranges::max(shape.hull->points, {}, [&](Vec3 point) { return dot(point, stretched); });
    const Hull::Face& face = *std::ranges::max_element(shape.hull->faces, {}, [&](const Hull::Face& each) {
        return std::ranges::count(each.corners, tip) > 0 ? dot(placed_normal(shape, each.normal), way) : -2;
    });
    const std::size_t count = face.corners.size();
    const auto start = static_cast<std::size_t>(std::ranges::find(face.corners, tip) - face.corners.begin());
    const std::size_t kept = std::min(count, Feature::most_corners);
    for (std::size_t index = 0; index < kept; ++index) {
        feature.add(placed_point(shape, face.corners[((kept < count ? start : 0) + index * count / kept) % count]));
    }
    feature.normal = placed_normal(shape, face.normal);
}

Feature feature_towards(const Shape& shape, Vec3 way) {
    Feature feature;
    const Convex& frame = shape.frame;
    if (shape.kind == Kind::triangle) {
        std::ranges::for_each(std::span(shape.corners).first(3), [&](Vec3 corner) { feature.add(corner); });
        feature.normal = shape.corners[3];
    } else if (shape.kind == Kind::box) {
        const Vec3 local = frame.to_local(way);
        const std::size_t axis = largest_axis(absolute(local));
        const auto half = [&](std::size_t which) {
            return frame.axes[which % 3] * frame.half[static_cast<int>(which % 3)];
        };
        const float side = sign_of(local[static_cast<int>(axis)]);
        for (const auto& [across, along] : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
            feature.add(frame.centre + half(axis) * side + half(axis + 1) * across + half(axis + 2) * along);
        }
        feature.normal = frame.axes[axis] * side;
    } else if (shape.kind == Kind::cylinder) {
        add_cylinder_feature(feature, frame, way);
    } else if (shape.kind == Kind::hull) {
        add_hull_feature(feature, shape, way);
    } else {
        feature.add(frame.capsule().a + way * frame.radius);
        if (frame.half.z > 0) {
            feature.add(frame.capsule().b + way * frame.radius);
            feature.normal = normalised(way - frame.axes[2] * dot(way, frame.axes[2]));
        }
    }
    return feature;
}

/// Keeps what is behind a plane (Sutherland and Hodgman, 1974).
void cut(Feature& feature, Vec3 on_plane, Vec3 outwards) {
    const auto height = [&](Vec3 point) { return dot(point - on_plane, outwards); };
    if (std::ranges::all_of(feature.corners(), [&](Vec3 point) { return height(point) <= 0; })) {
        return;
    }
    const Feature whole = feature;
    feature.count = 0;
    for (std::size_t index = 0; index < whole.count; ++index) {
        const Vec3 from = whole.points[index];
        const Vec3 to = whole.points[(index + 1) % whole.count];
        if (height(from) <= 0) {
            feature.add(from);
        }
        // An edge is not gone along twice.
        if ((height(from) <= 0) != (height(to) <= 0) && (whole.count > 2 || index == 0)) {
            feature.add(mix(from, to, height(from) / (height(from) - height(to))));
        }
    }
}

/// Its normal, or the reverse if its corners run clockwise about that.
Vec3 winding_normal(const Feature& face) {
    const Vec3 area = cross(face.points[1] - face.points[0], face.points[2] - face.points[0]);
    return face.normal * sign_of(dot(area, face.normal));
}

/// Keeps what lies over a face, or beside an edge.
void clip(Feature& feature, const Feature& face) {
    const std::span<const Vec3> corners = face.corners();
    if (face.count == 2) {
        cut(feature, corners[0], corners[0] - corners[1]);
        cut(feature, corners[1], corners[1] - corners[0]);
        return;
    }
    const Vec3 normal = winding_normal(face);
    for (std::size_t index = 0; index < face.count; ++index) {
        cut(feature, corners[index], cross(corners[(index + 1) % face.count] - corners[index], normal));
    }
}

/// Keeps four: a deep corner, the furthest from that, and the furthest to each side of the line between those.
void reduce(std::span<Contact> found) {
    const auto bring = [&](std::size_t place, auto&& rank) {
        std::swap(found[place], *std::ranges::max_element(found.subspan(place), {}, rank));
    };
    Vec3 middle;
    for (const Contact& each : found) {
        middle += each.point / static_cast<float>(found.size());
    }
    bring(0, [&](const Contact& each) { return length(each.point - middle) - 4 * each.distance; });
    bring(1, [&](const Contact& each) { return length_squared(each.point - found[0].point); });
    const Vec3 side = cross(found[0].normal, found[1].point - found[0].point);
    bring(2, [&](const Contact& each) { return dot(each.point, side); });
    bring(3, [&](const Contact& each) { return -dot(each.point, side); });
}

/// False if neither has a face across the normal, or nothing of the other is over that face.
bool add_face_contacts(const Shape& a, const Shape& b, Vec3 normal, std::vector<Contact>& contacts) {
    Feature one = feature_towards(a, normal);
    Feature other = feature_towards(b, -normal);
    const bool are_parallel_edges = one.count == 2 && other.count == 2 &&
                                    std::abs(dot(normalised(one.points[1] - one.points[0]),
                                                 normalised(other.points[1] - other.points[0]))) > least_alignment;
    const auto alignment = [&](const Feature& feature, Vec3 way) {
        return feature.count > 2 || are_parallel_edges ? dot(feature.normal, way) : -1;
    };
    const bool flipped = alignment(other, -normal) > alignment(one, normal) + 1e-6f;
    const Feature& face = flipped ? other : one;
    Feature& incident = flipped ? one : other;
    if (alignment(face, flipped ? -normal : normal) < least_alignment) {
        return false;
    }
    clip(incident, face);
    const std::size_t first = contacts.size();
    for (const Vec3 point : incident.corners()) {
        if (const float distance = dot(point - face.points[0], face.normal); distance <= contact_margin) {
            contacts.push_back({.point = point - face.normal * (distance / 2),
                                .normal = flipped ? -face.normal : face.normal,
                                .distance = distance});
        }
    }
    if (contacts.size() > first + 4) {
        reduce(std::span(contacts).subspan(first));
        contacts.resize(first + 4);
    }
    return contacts.size() > first;
}

/// A shape as Bullet's GJK asks about it. It may be a little smaller, so that shapes which rest on each other need no
/// EPA. It is also moved to the origin and scaled to about a metre, since the tolerances there are fixed.
class Core {
public:
    Core(const Shape& shape, float most_inset, Vec3 origin, float scale)
        : shape_(shape), origin_(origin), scale_(scale) {
        const Vec3 half = shape.frame.half / 4;
        inset = shape.kind == Kind::round ? shape.frame.radius : std::min({most_inset, half.x, half.y, half.z});
    }

    // NOLINTBEGIN(readability-identifier-naming): Bullet's names
    static const btTransform& getWorldTransform() { return btTransform::getIdentity(); }
    btVector3 getLocalSupportWithMargin(const btVector3& way) const {
        return to_bullet((furthest_point(shape_, from_bullet(way), inset) - origin_) * scale_);
    }
    btVector3 getLocalSupportWithoutMargin(const btVector3& way) const { return getLocalSupportWithMargin(way); }
    // NOLINTEND(readability-identifier-naming)

    /// How much further the shape reaches than this does. At a corner it is taken to be rounded.
    float skin(Vec3 way) const {
        return std::min(inset, dot(furthest_point(shape_, way) - furthest_point(shape_, way, inset), way));
    }

    float inset = 0;

private:
    const Shape& shape_;
    Vec3 origin_;
    float scale_;
};

/// Where they are nearest, or deepest.
Contact nearest_contact(const Shape& a, const Shape& b) {
    const Vec3 origin = b.frame.centre;
    const float size = std::max(length(b.frame.half) + b.frame.radius, 1e-3f);
    // The first may be ground, whose seams would become grooves if its edges were rounded.
    const Core one(a, 0, origin, 1 / size);
    const Core other(b, deepest_inset, origin, 1 / size);
    const Vec3 guess = a.kind == Kind::triangle ? a.corners[3] : origin - a.frame.centre;
    btGjkEpaSolver3::sResults found{};
    const bool apart = btGjkEpaSolver3_Distance(one, other, to_bullet(-guess), found) && found.distance > 1e-4f;
    Contact contact;
    if (apart || btGjkEpaSolver3_Penetration(one, other, to_bullet(guess), found)) {
        contact.normal = -normalised(from_bullet(found.normal));
        contact.distance = found.distance * size;
        contact.point = origin + from_bullet(found.witnesses[1]) * size;
    }
    if (!(length_squared(contact.normal) > 0.5f)) {
        // The cores only just touch, or are one inside the other with no way out that is shortest.
        contact.normal = guess == Vec3{} ? up : normalised(guess);
        contact.point = furthest_point(b, -contact.normal, other.inset);
        contact.distance = dot(contact.point - furthest_point(a, contact.normal, one.inset), contact.normal);
    }
    const float skin = other.skin(-contact.normal);
    contact.distance -= one.skin(contact.normal) + skin;
    contact.point -= contact.normal * (skin + contact.distance / 2);
    return contact;
}

/// The normal of a face of `a` that keeps `b` off, if one is easily seen to. This is exact for a floor of any size,
/// where GJK would be lost in rounding.
std::optional<Vec3> face_under(const Shape& a, const Shape& b) {
    Vec3 normal = a.corners[3];
    if (a.kind == Kind::box) {
        const Vec3 local = a.frame.to_local(b.frame.centre - a.frame.centre);
        const std::size_t axis = largest_axis(absolute(local) - a.frame.half);
        normal = a.frame.axes[axis] * sign_of(local[static_cast<int>(axis)]);
    } else if (a.kind != Kind::triangle) {
        return std::nullopt;
    }
    const Feature face = feature_towards(a, normal);
    const Vec3 tip = furthest_point(b, -normal);
    const float depth = dot(face.points[0] - tip, normal);
    // A tip that is nearer to an edge than it is deep has a shorter way out.
    for (std::size_t index = 0; index < face.count && depth >= -contact_margin; ++index) {
        const Vec3 inwards =
            normalised(cross(winding_normal(face), face.points[(index + 1) % face.count] - face.points[index]));
        if (dot(tip - face.points[index], inwards) < std::max(2 * depth, 0.0f) + contact_margin) {
            return std::nullopt;
        }
    }
    return normal;
}

} // namespace

void collide(const Shape& a, const Shape& b, std::vector<Contact>& contacts) {
    if (a.kind == Kind::triangle && dot(b.frame.centre - a.corners[0], a.corners[3]) < 0) {
        return;
    }
    std::optional<Vec3> normal;
    if (a.kind == Kind::box && b.kind == Kind::box) {
        Convex grown = b.frame;
        grown.half += Vec3{1, 1, 1} * contact_margin;
        const std::optional<tickyard::Contact> overlap = contact(a.frame, grown);
        if (!overlap) {
            return;
        }
        normal = overlap->normal;
    } else if (normal = face_under(a, b);
               normal && dot(furthest_point(b, -*normal) - furthest_point(a, *normal), *normal) > contact_margin) {
        return;
    }
    if (normal && add_face_contacts(a, b, *normal, contacts)) {
        return;
    }
    const Contact nearest = nearest_contact(a, b);
    const bool from_behind = a.kind == Kind::triangle && dot(nearest.normal, a.corners[3]) < -0.01f;
    if (!from_behind && nearest.distance <= contact_margin + deepest_inset &&
        !add_face_contacts(a, b, nearest.normal, contacts) && nearest.distance <= contact_margin) {
        contacts.push_back(nearest);
    }
}

} // namespace tickyard::physics
