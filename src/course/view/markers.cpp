#include "course/view/markers.h"

#include "course/movement/mover.h"
#include "course/view/pose.h"
#include "objects/figure/mannequin.h"
#include "sim/solid_meshes.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

std::uint64_t id_of(std::string_view kind, std::string_view name) {
    return hash_bytes(name, hash_bytes(kind));
}

void draw_goal(Scene& scene, const Goal& goal, bool reached, float seconds) {
    const Colour colour =
        reached ? Colour{0.75f, 0.8f, 0.85f} : (goal.exit ? Colour{0.25f, 1.0f, 0.6f} : Colour{1.0f, 0.82f, 0.2f});
    const auto glass = [&](Vec3 size, float alpha) {
        scene.draws.push_back({.mesh = tube_mesh(),
                               .transform = {goal.at, {}, size},
                               .tint = {colour.r, colour.g, colour.b, alpha},
                               .shading = Shading::glass});
    };
    glass({goal.radius, goal.radius, 0.08f}, 0.8f);
    if (reached) {
        return;
    }
    glass({goal.radius, goal.radius, 0.45f}, 0.16f);
    // A beam shows the way out from across the level.
    if (goal.exit) {
        glass({0.16f, 0.16f, 60}, 0.25f);
    }

    const Transform spinning{goal.at + up * (1.2f + 0.1f * sin_cos(seconds * 140).sin),
                             rotation_about(up, seconds * 100),
                             {0.26f, 0.26f, 0.42f}};
    scene.draws.push_back({.id = id_of("goal", goal.name),
                           .mesh = diamond_mesh(),
                           .transform = spinning,
                           .tint = {colour.r * 1.5f, colour.g * 1.5f, colour.b * 1.5f}});
}

} // namespace

void draw_dummies(Scene& scene, const Course& course, const Solids& solids, float seconds) {
    const Layout& layout = course.layout();
    const auto draw = [&](const Marker& marker, std::string_view kind, Colour colour) {
        if (length(marker.at - scene.camera.position) > layout.atmosphere.fog_end) {
            return;
        }
        const Body body = spawn_body(marker.at, marker.heading, layout.tuning, solids);
        const float scale = layout.tuning.height / 1.8f;
        objects::draw_mannequin(scene,
                                {id_of(kind, marker.name), body.visible_feet(), body.heading, scale, colour,
                                 pose_of(body, {}, seconds, scale)},
                                solids, layout.bake.shadows);
    };
    for (const Marker& target : layout.targets) {
        draw(target, "target", {0.86f, 0.74f, 0.42f});
    }
    for (const Marker& fighter : layout.fighters) {
        draw(fighter, "fighter", {0.85f, 0.2f, 0.2f});
    }
}

void draw_places(Scene& scene, const Layout& layout, const Progress& progress, float seconds) {
    for (const Goal& goal : layout.goals) {
        if (goal.visible) {
            draw_goal(scene, goal, progress.has_reached(goal.name), seconds);
        }
    }
    for (const auto& [name, box] : layout.forbids) {
        // A little larger than the box, which often lies flush with a shape.
        const Transform transform{box.at + down * 0.005f, rotation_about(up, box.yaw),
                                  box.size + Vec3{0.01f, 0.01f, 0.01f}};
        scene.draws.push_back({.mesh = box_mesh(),
                               .transform = transform,
                               .tint = {1, 0.15f, 0.1f, progress.has_entered(name) ? 0.4f : 0.14f},
                               .shading = Shading::glass});
    }
}

} // namespace tickyard::course
