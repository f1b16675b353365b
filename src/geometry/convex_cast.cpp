#include "geometry/convex_cast.h"

#include "geometry/contact.h"
#include "geometry/mesh_shape.h"
#include "geometry/separating_axes.h"

#include <utility>

namespace tickyard {
namespace {

/// How far along a ray, and the normal there.
struct Entry {
    float at = infinity;
    Vec3 normal;
};

// These take a ray in the shape's own axes that starts outside it or on its surface.

Entry enter_box(Vec3 origin, Vec3 direction, Vec3 half) {
    constexpr std::array<Vec3, 3> faces{{{1, 0, 0}, {0, 1, 0}, up}};
    Entry entry{-infinity};
    float exit = infinity;
    for (int axis = 0; axis < 3; ++axis) {
        if (direction[axis] == 0) {
            exit = std::abs(origin[axis]) > half[axis] ? -infinity : exit;
            continue;
        }
        const float side = direction[axis] > 0 ? -1.0f : 1.0f;
        const float in = (side * half[axis] - origin[axis]) / direction[axis];
        if (in >= entry.at) {
            entry = {in, faces[axis] * side};
        }
        exit = std::min(exit, (-side * half[axis] - origin[axis]) / direction[axis]);
    }
    return entry.at >= 0 && entry.at <= exit ? entry : Entry{};
}

/// The direction may be of any length but 0.
Entry enter_ball(Vec3 origin, Vec3 direction, float radius) {
    // From the nearest approach, since the usual discriminant loses a small ball that is far away.
    const float squared = length_squared(direction);
    const float nearest = -dot(origin, direction) / squared;
    const Vec3 miss = origin + direction * nearest;
    const float room = radius * radius - length_squared(miss);
    if (nearest < 0 || room < 0) {
        return {};
    }
    const float back = std::sqrt(room / squared);
    return {std::max(nearest - back, 0.0f), normalised(miss - direction * back)};
}

Entry enter_capsule(Vec3 origin, Vec3 direction, float radius, float half_height) {
    Entry first;
    if (half_height > 0 && length_squared(level(direction)) > 1e-12f) {
        const Entry side = enter_ball(level(origin), level(direction), radius);
        first = side.at < infinity && std::abs(origin.z + direction.z * side.at) <= half_height ? side : first;
    }
    for (const float end : {-half_height, half_height}) {
        const Entry cap = enter_ball(origin - up * end, direction, radius);
        first = cap.at < first.at ? cap : first;
    }
    return first;
}

/// A swept separating axis test: the shapes meet when their projections first overlap on every axis.
template <class Still>
std::optional<Hit> sweep_box(const Convex& box, Vec3 move, const Still& still, float touching) {
    const float least_closing = least_approach * length(move);
    Entry entry{-infinity};
    float exit = infinity;
    Contact penetration{{}, infinity};
    const bool meets = for_each_axis(box, still, [&](Vec3 axis) {
        const Extent extent = extent_on(axis, still, box.centre);
        const float reach = box.reach(axis);
        const bool ahead = extent.low + extent.high > 0;
        const Vec3 normal = ahead ? -axis : axis;
        const float gap = (ahead ? extent.low : -extent.high) - reach;
        const float across = 2 * reach + extent.high - extent.low;
        const float closing = -dot(move, normal);
        if (gap >= -touching) {
            if (closing <= least_closing || gap > closing) {
                return false;
            }
            entry = gap / closing > entry.at + touching / closing ? Entry{gap / closing, normal} : entry;
        }
        if (closing != 0) {
            exit = std::min(exit, (closing > 0 ? gap + across - touching : gap + touching) / closing);
        }
        penetration = -gap < penetration.depth ? Contact{normal, -gap} : penetration;
        return true;
    });
    if (!meets || entry.at >= exit) {
        return std::nullopt;
    }
    if (entry.at > -infinity) {
        return Hit{std::max(entry.at, 0.0f), {}, entry.normal};
    }
    return -dot(move, penetration.normal) > least_closing ? std::optional(Hit{0, {}, penetration.normal})
                                                          : std::nullopt;
}

/// The distance between convex shapes is a convex function of the fraction, so Newton's method never passes the first
/// touch, and once the distance stops falling there is none.
std::optional<Hit> sweep_round(const Convex& moving, Vec3 move, const Convex& still, float touching) {
    const float least_closing = least_approach * length(move);
    float at = 0;
    for (int tries_left = 32; at <= 1; --tries_left) {
        const Contact gap = round_contact(still, moving.moved(move * at));
        const float closing = -dot(move, gap.normal);
        if (closing <= least_closing) {
            return std::nullopt;
        }
        // It aims a hair inside, so that what only grazes is no hit.
        if (gap.depth >= touching / 2 || tries_left == 0) {
            return Hit{std::max(at - std::max(gap.depth, 0.0f) / closing, 0.0f), {}, gap.normal};
        }
        at += (touching - gap.depth) / closing;
    }
    return std::nullopt;
}

} // namespace

std::optional<Hit> intersect(const Ray& ray, const Convex& shape) {
    if (ray.direction == Vec3{}) {
        return std::nullopt;
    }
    if (shape.mesh != nullptr) {
        return intersect_mesh(ray, shape);
    }
    const Vec3 origin = shape.to_local(ray.origin - shape.centre);
    const Vec3 beyond = absolute(origin) - shape.half;
    if (shape.is_round() ? length(max(beyond, {})) < shape.radius : std::max({beyond.x, beyond.y, beyond.z}) < 0) {
        return Hit{0, ray.origin, -ray.direction};
    }
    const Vec3 direction = shape.to_local(ray.direction);
    const Entry entry = shape.is_round() ? enter_capsule(origin, direction, shape.radius, shape.half.z)
                                         : enter_box(origin, direction, shape.half);
    if (entry.at == infinity || entry.at > ray.length + touching_depth(shape, shape)) {
        return std::nullopt;
    }
    const float at = std::min(entry.at, ray.length) + 0.0f;
    return Hit{at, ray.origin + ray.direction * at, shape.to_world(entry.normal)};
}

std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Convex& still) {
    if (moving.mesh != nullptr || still.mesh != nullptr) {
        return sweep_meshes(moving, move, still);
    }
    const float touching = 4 * touching_depth(moving, still);
    std::optional<Hit> hit = moving.is_round() || still.is_round() ? sweep_round(moving, move, still, touching)
                                                                   : sweep_box(moving, move, still, touching);
    if (!hit) {
        return hit;
    }
    // Going back and forth between two touching shapes settles where they touch.
    const Convex stopped = moving.moved(move * hit->at);
    hit->point = moving.is_round() || !still.is_round() ? stopped.centre - hit->normal * stopped.reach(hit->normal)
                                                        : still.centre + hit->normal * still.reach(hit->normal);
    for (int round = 0; round < 8; ++round) {
        const Vec3 before = std::exchange(hit->point, nearest_in(still, nearest_in(stopped, hit->point)));
        if (hit->point == before) {
            break;
        }
    }
    return hit;
}

std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Triangle& still) {
    if (moving.is_round()) {
        return sweep(moving.capsule(), move, still);
    }
    if (still.normal == Vec3{} || (!still.two_sided() && dot(move, still.normal) >= 0)) {
        return std::nullopt;
    }
    if (moving.mesh != nullptr) {
        std::optional<Hit> first;
        for_each_stand_in(moving, [&](const Convex& piece) {
            const std::optional<Hit> hit = sweep(piece, move, still);
            first = hit && (!first || hit->at < first->at) ? hit : first;
        });
        return first;
    }
    std::optional<Hit> hit = sweep_box(moving, move, still, 4 * touching_depth(moving, moving));
    if (!hit) {
        return hit;
    }
    const Convex stopped = moving.moved(move * hit->at);
    hit->triangle = &still;
    hit->point = stopped.centre - hit->normal * stopped.reach(hit->normal);
    for (int round = 0; round < 8; ++round) {
        hit->point = nearest_on_triangle(nearest_in(stopped, hit->point), still);
    }
    return hit;
}

std::optional<Hit> sweep(const Convex& moving, Vec3 move, const Solids& still) {
    if (moving.is_round()) {
        return still.sweep(moving.capsule(), move);
    }
    std::optional<Hit> first;
    for (const CollisionMesh* mesh : still.meshes()) {
        const std::optional<Hit> earlier = first;
        visit_swept_box(mesh->tree(), moving.bounds().grown(0.005f), move, [&](std::uint32_t index) {
            const std::optional<Hit> hit = sweep(moving, move, mesh->triangles()[index]);
            const bool wins_tie =
                hit && first && (!earlier || first->triangle != earlier->triangle) && hit->triangle < first->triangle;
            if (hit && (!first || hit->at < first->at || (hit->at == first->at && wins_tie))) {
                first = hit;
            }
            return true;
        });
    }
    return first;
}

} // namespace tickyard
