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

/// What a vertex that is never seen is given, so that little shows if a corner of its cell is.
constexpr float buried_occlusion = 0.5f;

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

Lighting::Lighting(const Atmosphere& atmosphere, const BakeSettings& settings, const LevelLights& lights)
    : atmosphere_(atmosphere), settings_(settings), lights_(lights), casters_(lights.casters()),
      to_sun_(-normalised(atmosphere.sun_direction)) {}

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
    return faces_sun(normal) && !(settings_.shadows && casters_.blocks({point, to_sun_, infinity, 0, true}))
               ? Exposure::sunlit
               : Exposure::shaded;
}

Vec3 Lighting::colour(Vec3 normal, float occlusion, float sunlit) const {
    const Vec3 ambient = mix(atmosphere_.ambient_ground, atmosphere_.ambient_sky, (1 + normal.z) / 2);
    const float sun = std::max(0.0f, dot(normal, to_sun_)) * sunlit;
    const float open = 1 - settings_.occlusion_strength * occlusion;
    return ambient * open + atmosphere_.sun_colour * (sun * (1 + open) / 2);
}

Vec3 Lighting::lamplight(Vec3 point, Vec3 normal) const {
    if (!lights_.may_reach({point, point})) {
        return {};
    }
    const Vec3 across =
        normalised(cross(std::abs(normal.z) < 0.9f ? up : Vec3{0, 1, 0}, normal)) * (0.4f * settings_.edge);
    const Vec3 along = cross(normal, across);
    std::array<Vec3, 5> samples{point};
    std::size_t count = 1;
    for (const Vec3 offset :
         {across + along * 0.4f, along - across * 0.4f, -across - along * 0.4f, across * 0.4f - along}) {
        samples[count] = point + offset;
        count += are_apart(point, point + offset) ? 0 : 1;
    }
    return lights_.direct(std::span(samples).first(count), normal) +
           (settings_.bounce > 0 ? lights_.bounced(point, normal) * settings_.bounce : Vec3{});
}

Vec3 Lighting::lamplight_near(Vec3 point, Vec3 normal) const {
    if (!lights_.may_reach({point, point})) {
        return {};
    }
    for (const float cells : {0.5f, 1.2f}) {
        for (const Ray& way : occlusion_rays(point, normal, 0)) {
            if (const Vec3 spot = point + way.direction * (cells * settings_.edge); !is_buried(spot, normal)) {
                return lamplight(spot, normal);
            }
        }
    }
    return {};
}

Vec3 Lighting::light_at(Vec3 point, Vec3 normal, Exposure exposure) const {
    return exposure == Exposure::buried
               ? colour(normal, buried_occlusion, 0) + lamplight_near(point, normal)
               : colour(normal, occlusion(point, normal), exposure == Exposure::sunlit ? 1 : 0) +
                     lamplight(point, normal);
}

bool Lighting::is_buried(Vec3 point, Vec3 normal) const {
    // A ray from inside a shape leaves through a back face. If a front face is as near, two shapes are stacked.
    const std::optional<Hit> any = casters_.cast({.origin = point, .direction = normal, .hit_backs = true});
    if (!any) {
        return false;
    }
    // A sheet has no inside, but what lies just behind one is covered, as a wall is by a brick that has no back.
    if (constexpr float thickest_cover = 0.4f; any->triangle->two_sided()) {
        return any->at < thickest_cover && dot(any->triangle->normal, normal) > 0;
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
    if (lights_.may_reach(face_grid)) {
        return false;
    }
    if (settings_.occlusion && !visit_box(casters_.tree(), face_grid.grown(settings_.occlusion_radius), stays_behind)) {
        return false;
    }
    return !settings_.shadows || !faces_sun(normal) ||
           visit_swept_box(casters_.tree(), face_grid.grown(settings_.edge), to_sun_ * across_the_world, stays_behind);
}

} // namespace tickyard::course
