#include "course/bake/light.h"

#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// A sunflower spiral over the unit disc, lifted onto the hemisphere: even on the disc is cosine-weighted above it.
const std::array<Vec3, occlusion_ray_count> hemisphere = [] {
    constexpr float golden_angle = 137.50776f;
    std::array<Vec3, occlusion_ray_count> directions;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const float share = (static_cast<float>(i) + 0.5f) / occlusion_ray_count;
        directions[i] =
            turned({std::sqrt(share), 0, std::sqrt(1 - share)}, sin_cos(golden_angle * static_cast<float>(i)));
    }
    return directions;
}();

/// Further than any two points of a course are apart.
constexpr float across_the_world = 8 * farthest_coordinate;

} // namespace

std::array<Ray, occlusion_ray_count> occlusion_rays(Vec3 point, Vec3 normal, float radius) {
    const Vec3 across =
        std::abs(normal.z) < 0.999f ? normalised(cross(up, normal)) : normalised(cross({0, 1, 0}, normal));
    const Vec3 along = cross(normal, across);
    std::array<Ray, occlusion_ray_count> rays;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        rays[i] = {point, across * hemisphere[i].x + along * hemisphere[i].y + normal * hemisphere[i].z, radius};
    }
    return rays;
}

Lighting::Lighting(const Atmosphere& atmosphere, const BakeSettings& settings, const CollisionMesh& casters)
    : atmosphere_(atmosphere), settings_(settings), casters_(casters), to_sun_(-normalised(atmosphere.sun_direction)) {}

float Lighting::occlusion(Vec3 point, Vec3 normal) const {
    // One look for anything in reach is cheaper than the rays, and mostly finds nothing.
    const auto behind = [&](std::uint32_t triangle) { return is_behind(triangle, point, normal); };
    if (!settings_.occlusion ||
        visit_box(casters_.tree(), Bounds{point, point}.grown(settings_.occlusion_radius), behind)) {
        return 0;
    }
    std::array<TreeHit, occlusion_ray_count> hits{};
    closest_hits(casters_.tree(), occlusion_rays(point, normal, settings_.occlusion_radius), hits);
    float sum = 0;
    for (const TreeHit hit : hits) {
        sum += 1 - hit.distance / settings_.occlusion_radius;
    }
    return sum / occlusion_ray_count;
}

Exposure Lighting::exposure(Vec3 point, Vec3 normal) const {
    if (is_buried(point, normal)) {
        return Exposure::buried;
    }
    return faces_sun(normal) && !(settings_.shadows && casters_.blocks({point, to_sun_})) ? Exposure::sunlit
                                                                                          : Exposure::shaded;
}

Vec3 Lighting::colour(Vec3 normal, float occlusion, float sunlit) const {
    const Vec3 ambient = mix(atmosphere_.ambient_ground, atmosphere_.ambient_sky, (1 + normal.z) / 2);
    const float sun = std::max(0.0f, dot(normal, to_sun_)) * sunlit;
    const float open = 1 - settings_.occlusion_strength * occlusion;
    return ambient * open + atmosphere_.sun_colour * (sun * (1 + open) / 2);
}

bool Lighting::is_buried(Vec3 point, Vec3 normal) const {
    // A ray from inside a shape leaves through a back face. If a front face is as near, two shapes are stacked.
    const std::optional<Hit> any = casters_.cast({.origin = point, .direction = normal, .hit_backs = true});
    if (!any) {
        return false;
    }
    if (dot(any->triangle->normal, normal) > 0) {
        return true;
    }
    const std::optional<Hit> behind = casters_.cast({point + normal * (any->at + 0.002f), -normal, 0.004f});
    return behind.has_value();
}

bool Lighting::is_behind(std::uint32_t triangle, Vec3 point, Vec3 normal) const {
    const Triangle& caster = casters_.triangles()[triangle];
    return std::max({dot(caster.a - point, normal), dot(caster.b - point, normal), dot(caster.c - point, normal)}) <
           0.002f;
}

bool Lighting::is_in_the_open(const Bounds& face_grid, Vec3 point, Vec3 normal) const {
    const auto stays_behind = [&](std::uint32_t triangle) { return is_behind(triangle, point, normal); };
    if (settings_.occlusion && !visit_box(casters_.tree(), face_grid.grown(settings_.occlusion_radius), stays_behind)) {
        return false;
    }
    return !settings_.shadows || !faces_sun(normal) ||
           visit_swept_box(casters_.tree(), face_grid.grown(settings_.edge), to_sun_ * across_the_world, stays_behind);
}

} // namespace tickyard::course
