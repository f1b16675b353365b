#include "course/place_check.h"

#include "core/point.h"
#include "core/text.h"
#include "course/movement/mover.h"
#include "course/world.h"

#include <fmt/core.h>

namespace tickyard::course {
namespace {

void check_spawn(const Marker& spawn, const Course& course, const Solids& solids, Diagnostics& diagnostics) {
    const Layout& layout = course.layout();
    const Place place = layout.place(spawn.line);
    const Vec3 feet = spawn_body(spawn.at, spawn.heading, layout.tuning, solids).visible_feet();
    const float kill_z = course.kill_z(layout.tuning);
    const Vec3 knee = up * 0.1f;
    if (feet.z < kill_z) {
        diagnostics.warning(place, "this spawn is below kill_z, so the player respawns on every tick",
                            "raise the spawn, or lower kill_z");
    } else if (solids.contains(feet + knee)) {
        diagnostics.warning(place, "this spawn is inside a solid shape",
                            "move it out, or up to within 2 m of the shape's top");
    } else if (!solids.blocks({feet + knee, down, feet.z + 0.1f - kill_z})) {
        diagnostics.warning(place, "there is no ground under this spawn", "put a solid shape below it");
    } else if (feet.z > spawn.at.z + 1 && !solids.contains(spawn.at + knee)) {
        diagnostics.warning(
            place, fmt::format("the player starts on the roof over this spawn, at z = {}", short_number(feet.z)),
            "the player is dropped from 2 m above a spawn: lower it by a metre, and the player still lands on the "
            "floor");
    }
}

/// Those that the course starts with. None if it cannot start, which is reported elsewhere.
SolidObjects first_solid_objects(const Course& course) {
    try {
        const std::unique_ptr<Game> game = course.scripts() ? course.start({}) : nullptr;
        return game ? gather_solid_objects(World::in(*game)->simulation()->store(), std::array{Vec3{}}, infinity, {})
                    : SolidObjects();
    } catch (const Error&) {
        return {};
    }
}

} // namespace

void check_places(const Course& course, Diagnostics& diagnostics) {
    const SolidObjects objects = first_solid_objects(course);
    std::vector<const CollisionMesh*> meshes{&course.mesh()};
    const Solids fixed(std::span(meshes.data(), 1));
    for (const Lamp& lamp : course.layout().lamps) {
        const auto is_inside = [&](Vec3 way) { return fixed.contains(lamp.light.position + way * lamp.radius); };
        if (std::ranges::all_of(std::array{up, down, Vec3{1, 0, 0}, Vec3{-1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, -1, 0}},
                                is_inside)) {
            diagnostics.warning(course.layout().place(lamp.line),
                                fmt::format("the lamp at {} is inside a solid shape, and lights nothing",
                                            point_text(lamp.light.position)),
                                "move it out, or give it a radius= that reaches beyond the shape");
        }
    }
    for (const auto& object : objects) {
        meshes.push_back(&object->mesh);
    }
    const Solids solids(meshes);
    if (course.mesh().triangles().empty() && objects.empty()) {
        diagnostics.warning({course.layout().source.name()}, "there is nothing solid to stand on",
                            "add some ground: box at=0,0,-1 size=40,40,1");
    }
    for (const Marker& spawn : course.layout().spawns) {
        if (spawn.line > 0 && course.layout().tuning.walks) {
            check_spawn(spawn, course, solids, diagnostics);
        }
    }
    for (const std::vector<Marker>* group : {&course.layout().targets, &course.layout().fighters}) {
        for (const Marker& npc : *group) {
            const Vec3 knee = spawn_body(npc.at, 0, course.layout().tuning, solids).visible_feet() + up * 0.1f;
            if (solids.contains(knee) || !solids.blocks({knee, down})) {
                diagnostics.warning(course.layout().place(npc.line), fmt::format("'{}' has nowhere to stand", npc.name),
                                    "put it over a solid shape, and not inside one");
            }
        }
    }
    for (const Goal& goal : course.layout().goals) {
        if (solids.contains(goal.at) && solids.contains(goal.at + up * goal.radius)) {
            diagnostics.warning(course.layout().place(goal.line), "this goal is buried in a solid shape",
                                "put it where the player's feet would be: on the shape's top");
        }
    }
}

} // namespace tickyard::course
