#include "course/view/course_view.h"

#include "course/debug/fight_layers.h"
#include "course/debug/grid_layer.h"
#include "course/debug/layers.h"
#include "course/script/course_stage.h"
#include "course/view/hud.h"
#include "course/view/markers.h"
#include "course/view/people.h"
#include "objects/view/inspector.h"
#include "objects/view/object_view.h"

namespace tickyard::course {
namespace {

void view_scripted(Scene& scene, const Viewer& viewer, const World& world) {
    const objects::Simulation& simulation = *world.simulation;
    const bool shadows = world.layout().bake.shadows;
    const float distance = length(scene.listener.value_or(scene.camera.position) - scene.camera.position);
    scene.shadow_reach = shadows ? std::clamp(3 * distance, 40.0f, 160.0f) : 0;
    draw_objects(scene, simulation.rules(), simulation.state(), CourseTerrain(world), shadows);
    draw_debug_layers(scene, viewer, simulation.rules(), simulation.state());
    draw_canvas(scene, viewer, world);
}

} // namespace

void draw_canvas(Scene& scene, const Viewer& viewer, const World& world) {
    if (world.simulation && world.simulation->rules().mentions("draw")) {
        World copy = world;
        CourseStage stage(copy);
        world.simulation->draw(scene, viewer, stage);
    }
}

void view_course(Scene& scene, const Viewer& viewer, const World& world) {
    const Layout& layout = world.layout();
    const CourseState& state = world.state;
    const std::size_t watched_index = std::min(static_cast<std::size_t>(viewer.player), state.players.size() - 1);
    const Tuning& tuning = world.tuning(watched_index);
    const Solids solids = world.solids();
    const Player& watched = state.players[watched_index];
    FollowCamera camera = watched.camera;
    orbit(camera, viewer.unsent_look, tuning);
    // A camera that has followed him into a wall should not try to get out of it.
    const std::optional<Camera> scripted = world.simulation ? scripted_camera(world.simulation->state()) : std::nullopt;
    scene.camera =
        viewer.camera.value_or(scripted ? *scripted : lens_of(camera, tuning, watched.noclip ? Solids({}) : solids));
    scene.camera.cut = watched.cuts + (world.simulation ? world.simulation->state().cuts : 0);
    scene.listener = viewer.camera ? std::nullopt : std::optional(watched.body.visible_feet() + up);

    const float seconds = static_cast<float>(state.tick) * tuning.dt();
    world.course().scenery().draw(scene);
    if (world.props() != nullptr) {
        world.props()->draw(scene);
    }
    draw_collision_layer(scene, viewer, tuning, solids);
    draw_grid_layers(scene, viewer, world.course());
    draw_places(scene, layout, state.progress, seconds);
    for (const Player& player : state.players) {
        draw_body_layers(scene, viewer, player.body, world.tuning_of(player), solids);
    }
    // From this near he would fill the picture, or be seen from inside.
    const Vec3 feet = drawn_feet(watched.figure, watched.body);
    const Vec3 middle =
        scripted ? nearest_on_segment(scene.camera.position, feet, feet + up * tuning.height) : camera.focus;
    draw_people(scene, world, watched, length(scene.camera.position - middle) < 0.36f * tuning.height);
    scene.overlays.push_back(player_hud(world, watched));
    draw_fight_layers(scene, viewer, world, watched);
    if (world.simulation) {
        view_scripted(scene, viewer, world);
    }
}

} // namespace tickyard::course
