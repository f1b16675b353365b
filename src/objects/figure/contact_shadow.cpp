#include "objects/figure/contact_shadow.h"

#include "geometry/polygon.h"

namespace tickyard::objects {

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
    for (const Triangle* triangle : NearbyTriangles(solids, box)) {
        if (triangle->normal.z < 0.3f) {
            continue;
        }
        std::vector<Vec3> polygon{triangle->a, triangle->b, triangle->c};
        for (int axis = 0; axis < 3; ++axis) {
            polygon = cut_polygon(cut_polygon(polygon, axis, box.high[axis], -1), axis, box.low[axis], 1);
        }
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            shadow.ground.insert(shadow.ground.end(), {polygon[0] + lift, polygon[i - 1] + lift, polygon[i] + lift});
        }
    }
    scene.shadows.push_back(std::move(shadow));
}

} // namespace tickyard::objects
