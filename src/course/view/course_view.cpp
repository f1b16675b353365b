// A course being played, as one of its players sees it.
#include "course/debug/fight_layers.h"
#include "course/debug/grid_layer.h"
#include "course/debug/layers.h"
#include "course/script/course_environment.h"
#include "course/view/hud.h"
#include "course/view/markers.h"
#include "course/view/people.h"
#include "objects/view/object_view.h"

namespace tickyard::course {

void World::view(Scene& scene, const Viewer& viewer) const {
    const std::size_t watched_index = seat_of(viewer.player);
    const Tuning& own = tuning(watched_index);
    const Player& watched = state.players[watched_index];
    const std::optional<Camera> chosen = scripted_camera(objects());
    scene.camera = viewer.camera.value_or(chosen ? *chosen : lens(watched_index, viewer.unsent_look));
    scene.camera.cut = watched.cuts + objects().cuts;
    scene.listener = viewer.camera ? std::nullopt : std::optional(watched.body.visible_feet() + up);

    const float seconds = static_cast<float>(state.tick) * own.dt();
    course().scenery().draw(scene);
    if (props() != nullptr) {
        props()->draw(scene);
    }
    draw_collision_layer(scene, viewer, own, solids());
    draw_grid_layers(scene, viewer, course());
    draw_places(scene, layout(), state.progress, seconds);
    for (const Player& player : state.players) {
        draw_body_layers(scene, viewer, player.body, tuning_of(player), solids());
    }
    draw_people(scene, *this, watched);
    scene.overlays.push_back(player_hud(*this, watched, viewer.screen));
    draw_fight_layers(scene, viewer, *this, watched);

    // The level's own shadows are baked, so only objects and models need a shadow map.
    const bool shadows =
        layout().bake.shadows && (simulation() != nullptr || layout().player_look || layout().fighters_look);
    const float distance = length(scene.listener.value_or(scene.camera.position) - scene.camera.position);
    scene.shadow_reach = shadows ? std::clamp(3 * distance, 40.0f, 160.0f) : 0;
    draw_objects(scene, viewer, CourseTerrain(*this), shadows);
    draw_canvas(scene, viewer);
    course().scenery().light_things(scene);
}

} // namespace tickyard::course
