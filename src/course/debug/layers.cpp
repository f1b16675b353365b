#include "course/debug/layers.h"

#include "course/movement/classic_walls.h"
#include "course/movement/climb.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// In the order of `Surface`.
constexpr std::array<Colour, 4> surface_colours{
    {{0.2f, 0.95f, 0.4f}, {1, 0.9f, 0.1f}, {1, 0.22f, 0.2f}, {0.3f, 0.55f, 1}}};

Capsule collider_of(const Body& body, const Tuning& tuning) {
    const Vec3 feet = body.motion.position;
    if (tuning.profile == Profile::classic) {
        return classic_ball(feet, tuning);
    }
    return {feet + up * tuning.radius, feet + up * (tuning.height - tuning.radius), tuning.radius};
}

void draw_capsule(Scene& scene, const Capsule& capsule, Colour colour) {
    constexpr int segments = 24;
    const auto add = [&](Vec3 from, Vec3 to) { scene.lines.push_back({from, to, colour, 1.5f, true}); };
    const auto angle = [](int segment) { return 360.0f * static_cast<float>(segment) / segments; };
    for (int segment = 0; segment < segments; ++segment) {
        for (const Vec3 end : {capsule.a, capsule.b}) {
            add(end + direction_of(angle(segment)) * capsule.radius,
                end + direction_of(angle(segment + 1)) * capsule.radius);
        }
        for (const float heading : {0.0f, 90.0f}) {
            const Vec3 end = segment < segments / 2 ? capsule.b : capsule.a;
            add(end + direction_of(heading, angle(segment)) * capsule.radius,
                end + direction_of(heading, angle(segment + 1)) * capsule.radius);
        }
    }
    for (const float heading : {0.0f, 90.0f, 180.0f, 270.0f}) {
        add(capsule.a + direction_of(heading) * capsule.radius, capsule.b + direction_of(heading) * capsule.radius);
    }
}

void draw_cross(Scene& scene, Vec3 point, Colour colour) {
    for (const Vec3 arm : {Vec3{0.07f, 0, 0}, Vec3{0, 0.07f, 0}, Vec3{0, 0, 0.07f}}) {
        scene.lines.push_back({point - arm, point + arm, colour, 3, true});
    }
}

void draw_ray(Scene& scene, const Ray& ray, const Solids& solids) {
    const std::optional<Hit> hit = solids.cast(ray);
    const Colour colour = hit ? Colour{1, 0.3f, 0.25f} : Colour{1, 1, 1};
    scene.lines.push_back({ray.origin, ray.origin + ray.direction * (hit ? hit->at : ray.length), colour, 2, true});
    if (hit) {
        draw_cross(scene, hit->point, colour);
    }
}

} // namespace

Surface surface_of(const Triangle& triangle, const Tuning& tuning) {
    const float floor_z = tuning.floor_z() - (tuning.profile == Profile::modern ? 2e-4f : 0);
    if (std::abs(triangle.normal.z) > floor_z) {
        return triangle.normal.z > 0 ? Surface::floor : Surface::ceiling;
    }
    const bool low = tuning.profile == Profile::classic ? is_skipped_step(triangle, tuning)
                                                        : triangle.bounds().size().z <= tuning.step + 0.002f;
    return low ? Surface::step : Surface::wall;
}

void draw_collision_layer(Scene& scene, const Viewer& viewer, const Tuning& tuning, const Solids& solids) {
    if (!viewer.shows(collision_layer)) {
        return;
    }
    constexpr float reach = 40;
    const Vec3 eye = scene.camera.position;
    auto mesh = std::make_shared<Mesh>();
    for (const Triangle* triangle : NearbyTriangles(solids, Bounds{eye, eye}.grown(reach))) {
        if (triangle->height_of(eye) < 0) {
            continue;
        }
        const Colour colour = surface_colours[static_cast<std::size_t>(surface_of(*triangle, tuning))];
        const std::array corners{triangle->a, triangle->b, triangle->c};
        for (std::size_t i = 0; i < 3; ++i) {
            mesh->indices.push_back(static_cast<std::uint32_t>(mesh->vertices.size()));
            mesh->vertices.push_back(
                {corners[i] + triangle->normal * 0.006f, triangle->normal, {}, {colour.r, colour.g, colour.b}});
            mesh->bounds.add(corners[i]);
            scene.lines.push_back({corners[i], corners[(i + 1) % 3], colour, 1});
        }
    }
    if (!mesh->vertices.empty()) {
        scene.draws.push_back({.mesh = std::move(mesh), .tint = {1, 1, 1, 0.26f}, .shading = Shading::glass});
    }
}

void draw_body_layers(Scene& scene, const Viewer& viewer, const Body& body, const Tuning& tuning,
                      const Solids& solids) {
    const Vec3 feet = body.motion.position;
    Capsule collider = collider_of(body, tuning);
    if (viewer.shows(body_layer)) {
        draw_capsule(scene, collider, {0.3f, 0.95f, 1});
        scene.lines.push_back({collider.a, collider.a + body.motion.velocity / 4, {0.3f, 0.95f, 1}, 3, true});
    }
    if (viewer.shows(rays_layer)) {
        const bool classic = tuning.profile == Profile::classic;
        draw_ray(scene, {feet + up * (classic ? 1 : tuning.radius), down, classic ? 1.5f : tuning.radius + tuning.step},
                 solids);
        for (const Ray& ray : climbing_rays(feet, direction_of(body.heading), is_running(body, tuning))) {
            draw_ray(scene, ray, solids);
        }
    }
    if (viewer.shows(contacts_layer)) {
        // The classic ball floats, and is kept clear of walls.
        collider.radius += tuning.profile == Profile::classic ? 0.06f : 0.01f;
        for (const CollisionMesh* mesh : solids.meshes()) {
            for (const Overlap& contact : mesh->overlaps(collider)) {
                draw_cross(scene, contact.point, {1, 0.4f, 1});
                scene.lines.push_back({contact.point, contact.point + contact.normal * 0.5f, {1, 0.4f, 1}, 2, true});
            }
        }
    }
}

} // namespace tickyard::course
