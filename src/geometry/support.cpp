#include "geometry/support.h"

namespace tickyard {
namespace {

/// The point of an upward triangle that is nearest to `point` seen from above, at z = 0.
Vec3 nearest_in_plan(const Triangle& floor, Vec3 point) {
    point = level(point);
    const std::array corners{level(floor.a), level(floor.b), level(floor.c)};
    Vec3 nearest = point;
    float least = infinity;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = corners[i];
        const Vec3 to = corners[i == 2 ? 0 : i + 1];
        if (cross(to - from, point - from).z >= 0) {
            continue;
        }
        const Vec3 on_edge = nearest_on_segment(point, from, to);
        if (length_squared(on_edge - point) < least) {
            least = length_squared(on_edge - point);
            nearest = on_edge;
        }
    }
    return nearest;
}

/// Never below where the round body would come to rest on the triangle, so standing there cannot overlap it.
float standing_z(const Triangle& floor, float radius, Vec3 feet, Vec3 nearest) {
    const float top = std::max({floor.a.z, floor.b.z, floor.c.z});
    if (floor.normal.z == 1) {
        return top;
    }
    return std::min(top, std::min(floor.z_at(feet), floor.z_at(nearest)) + radius * (1 / floor.normal.z - 1));
}

bool lies_under(const Triangle& triangle, const Triangle& plane) {
    return std::max({plane.height_of(triangle.a), plane.height_of(triangle.b), plane.height_of(triangle.c)}) <=
           walker_slop;
}

} // namespace

std::optional<Support> find_support(const NearbyTriangles& near, const WalkerShape& shape, Vec3 feet, float lowest,
                                    float highest) {
    // Narrower than the body, so that it cannot stand on the buried top of one box stacked under another.
    const float sole = shape.radius - 1.5f * walker_slop;
    std::optional<Support> best;
    const Triangle* best_floor = nullptr;
    const auto consider = [&](const Triangle& floor, float reach) {
        const Vec3 nearest = nearest_in_plan(floor, feet);
        if (length_squared(nearest - level(feet)) > reach * reach) {
            return;
        }
        const float z = standing_z(floor, shape.radius, feet, nearest);
        if (z >= lowest && z <= highest && (!best || z > best->z)) {
            best = Support{z, std::min(floor.z_at(nearest), z), floor.normal};
            best_floor = &floor;
        }
    };

    for (const Triangle* floor : near) {
        if (floor->normal.z >= shape.floor_z) {
            consider(*floor, walker_slop / 4);
        }
    }
    // Floors beside the feet count too, but not those that the floor under them leads smoothly onto, such as the
    // landing at the head of a ramp: those would hold the walker up and then drop it.
    const Triangle* beneath = best_floor;
    for (const Triangle* floor : near) {
        if (floor->normal.z >= shape.floor_z && (beneath == nullptr || !lies_under(*floor, *beneath))) {
            consider(*floor, sole);
        }
    }
    return best;
}

std::optional<float> find_ledge(const Solids& solids, const WalkerShape& shape, Vec3 feet, const Hit& hit,
                                float highest) {
    if (hit.normal.z < -0.01f || hit.point.z > highest + walker_slop) {
        return std::nullopt;
    }
    // The top of a bevelled kerb starts some way behind the point where the walker touches its side.
    const Vec3 face = hit.triangle->normal;
    const bool bevelled = face.z > 0 && face.z < shape.floor_z;
    const float setback = bevelled ? std::max(highest - hit.point.z, 0.0f) * face.z / length(level(face)) : 0;
    const float reach = setback + 2 * walker_slop;

    const Vec3 margin{reach, reach, walker_slop};
    std::optional<float> lowest;
    for (const Triangle* floor :
         NearbyTriangles(solids, {hit.point - margin, level(hit.point) + up * highest + margin})) {
        if (floor->normal.z < shape.floor_z) {
            continue;
        }
        const Vec3 edge = nearest_in_plan(*floor, hit.point);
        const float top = floor->z_at(edge);
        if (length_squared(edge - level(hit.point)) > reach * reach || top > highest ||
            top < hit.point.z - walker_slop) {
            continue;
        }
        const float z = std::max(top, standing_z(*floor, shape.radius, feet, edge));
        if (z > feet.z + walker_slop / 4 && (!lowest || z < *lowest)) {
            lowest = z;
        }
    }
    return lowest;
}

} // namespace tickyard
