#include "course/view/course_view.h"

#include "course/debug/layers.h"
#include "course/script/course_stage.h"
#include "course/view/hud.h"
#include "course/view/markers.h"
#include "course/view/pose.h"
#include "objects/figure/contact_shadow.h"
#include "objects/figure/mannequin.h"
#include "objects/view/inspector.h"
#include "objects/view/object_view.h"

namespace tickyard::course {
namespace {

constexpr std::array<Colour, most_players> player_colours{
    {{0.1f, 0.55f, 1.0f}, {1.0f, 0.45f, 0.1f}, {0.25f, 0.8f, 0.3f}, {0.85f, 0.35f, 0.9f}}};

objects::Mannequin mannequin_of(const Player& player, std::size_t index, const Tuning& tuning, float seconds) {
    const float scale = tuning.height / 1.8f;
    const Posture pose = collapsed(pose_of(player.body, player.figure, seconds, scale),
                                   static_cast<float>(player.dead_ticks) * tuning.dt() / 0.45f);
    // New ids after a cut keep him from being blended across the level.
    const std::uint64_t id = (std::uint64_t{player.cuts} * most_players + index) << 8;
    return {id, drawn_feet(player.figure, player.body), player.body.heading, scale, player_colours[index], pose};
}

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
    if (world.simulation) {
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
    draw_dummies(scene, world.course(), solids, seconds);
    draw_places(scene, layout, state.progress, seconds);
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        const Player& player = state.players[index];
        const objects::Mannequin mannequin = mannequin_of(player, index, world.tuning(index), seconds);
        draw_body_layers(scene, viewer, player.body, world.tuning(index), solids);
        // From this near he would fill the picture, or be seen from inside.
        const Vec3 middle =
            scripted ? nearest_on_segment(scene.camera.position, mannequin.feet, mannequin.feet + up * tuning.height)
                     : camera.focus;
        const bool in_the_way = &player == &watched && length(scene.camera.position - middle) < 0.65f * mannequin.scale;
        if (in_the_way) {
            objects::draw_contact_shadow(scene, mannequin.id, mannequin.feet, 0.55f * mannequin.scale, solids);
        } else {
            objects::draw_mannequin(scene, mannequin, solids, layout.bake.shadows);
        }
    }
    scene.overlays.push_back(player_hud(layout, tuning, state, watched, world.ending()));
    if (world.simulation) {
        view_scripted(scene, viewer, world);
    }
}

} // namespace tickyard::course
