#include "sand/camera.h"
#include "objects/camera_rig.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

/// Three and two screen pixels an atom, at 1280 x 720.
constexpr Cell close_view{426, 240};
constexpr Cell sandbox_view{640, 338};

/// Cells between a player and the picture's edge, before it draws back.
constexpr float margin = 50;

} // namespace

Vec2 view_size(const World& world) {
    const Cell most = world.design().view.value_or(world.is_sandbox() ? sandbox_view : close_view);
    return Area{{}, most}.within(world.state.atoms.area()).high.corner();
}

float palette_height(const World& world) {
    return world.is_sandbox() && !world.design().brush.palette.empty() ? std::ceil(view_size(world).x / 30) : 0;
}

Camera camera_of(const World& world) {
    const State& state = world.state;
    const float strip = palette_height(world);
    return {.position = {state.camera.x, state.camera.y - strip / 2 / state.zoom, 0},
            .cut = state.cuts,
            .pixels = view_size(world) + Vec2{0, strip},
            .zoom = state.zoom,
            .pointer_origin = {0, strip}};
}

Vec2 pointed_at(const World& world, Pointer pointer) {
    return world.state.camera + (pointer.units() - view_size(world) * 0.5f) * (1 / world.state.zoom);
}

void aim_camera(World& world, float share) {
    State& state = world.state;
    const Vec2 view = view_size(world);
    const Vec2 size = state.atoms.area().high.corner();
    Bounds crowd;
    for (const Player& player : state.players) {
        if (const Vec2 at = player.body.centre(); player.is_in_play()) {
            crowd.add(Vec3{at.x, at.y, 0});
        }
    }
    if (!crowd.empty()) {
        const float fitting = std::min(view.x / (crowd.size().x + 2 * margin), view.y / (crowd.size().y + 2 * margin));
        // There is no use in seeing more than the whole world.
        const float least = std::clamp(std::min(view.x / size.x, view.y / size.y), widest_zoom, 1.0f);
        const float wanted = crowd.size() == Vec3{} ? 1 : std::clamp(fitting, least, 1.0f);
        state.zoom = std::abs(wanted - state.zoom) < 0.002f ? wanted : mix(state.zoom, wanted, share);
        state.camera = flat(objects::follow(in_plane(state.camera), crowd.centre(), {share}));
    }
    state.camera = {objects::confine(state.camera.x, view.x / state.zoom / 2, size.x),
                    objects::confine(state.camera.y, view.y / state.zoom / 2, size.y)};
}

} // namespace tickyard::sand
