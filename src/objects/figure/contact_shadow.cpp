#include "objects/figure/contact_shadow.h"

namespace tickyard::objects {
namespace {

/// The part of a polygon that is at most `limit` along `axis`.
std::vector<Vec3> cut(const std::vector<Vec3>& polygon, Vec3 axis, float limit) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec3 from = polygon[i];
        const Vec3 to = polygon[(i + 1) % polygon.size()];
        const float from_beyond = dot(from, axis) - limit;
        const float to_beyond = dot(to, axis) - limit;
        if (from_beyond <= 0) {
            kept.push_back(from);
        }
        if ((from_beyond <= 0) != (to_beyond <= 0)) {
            kept.push_back(mix(from, to, from_beyond / (from_beyond - to_beyond)));
        }
    }
    return kept;
}

} // namespace

void draw_contact_shadow(Scene& scene, std::uint64_t id, Vec3 feet, float radius, const Solids& solids) {
    constexpr float farthest = 12;
    const float ball = radius / 2;
    const std::optional<Hit> ground = solids.sweep(sphere(feet + up * (ball + 0.3f), ball), down * farthest);
    if (!ground) {
        return;
    }
    const float height = std::max(feet.z - ground->point.z, 0.0f);
    Shadow shadow{id,
                  level(feet) + up * ground->point.z,
                  radius * (1 + 0.05f * height),
                  0.55f * (1 - height / farthest) / (1 + 0.2f * height),
                  {}};

    // The ground reaches past the spot, which slides back towards its last place between ticks.
    const Vec3 reach{shadow.radius + 0.5f, shadow.radius + 0.5f, 0.5f};
    const Bounds box{shadow.centre - reach, shadow.centre + reach};
    // Clear of the markings that layouts lay on their floors.
    const Vec3 lift = up * 0.026f;
    for (const Triangle* triangle : Neighbourhood(solids, box)) {
        if (triangle->normal.z < 0.3f) {
            continue;
        }
        std::vector<Vec3> polygon{triangle->a, triangle->b, triangle->c};
        for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, up}) {
            polygon = cut(cut(polygon, axis, dot(box.high, axis)), -axis, -dot(box.low, axis));
        }
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            shadow.ground.insert(shadow.ground.end(), {polygon[0] + lift, polygon[i - 1] + lift, polygon[i] + lift});
        }
    }
    scene.shadows.push_back(std::move(shadow));
}

} // namespace tickyard::objects
