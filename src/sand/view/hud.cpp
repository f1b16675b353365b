#include "sand/brush.h"
#include "sand/camera.h"
#include "sand/view/view.h"
#include "sim/banner.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

void draw_palette(Scene& scene, const World& world) {
    const std::vector<const Material*> palette = palette_of(world.materials());
    const Vec2 strip{view_size(world).x, palette_height(world)};
    const float width = strip.x / static_cast<float>(std::max<std::size_t>(palette.size(), 1));
    const float gap = strip.y / 14;
    Overlay& bar = scene.overlays.emplace_back(Overlay{.in_picture = true});
    bar.panels.push_back({{}, strip, {0.06f, 0.065f, 0.09f}});
    for (std::size_t place = 0; place < palette.size(); ++place) {
        const Material& material = *palette[place];
        const float left = width * static_cast<float>(place);
        bool chosen = false;
        for (std::size_t seat = world.state.brushes.size(); seat-- > 0;) {
            const Brush& brush = world.state.brushes[seat];
            if (brush.material == material.name && (brush.shown || seat == 0)) {
                chosen = true;
                bar.panels.push_back({{{}, {left, 0}},
                                      {width, strip.y},
                                      seat == 0 ? Colour{1, 1, 1, 0.28f} : colour_of(player_colours[seat], 0.5f),
                                      2 * gap});
            }
        }
        bar.panels.push_back(
            {{{}, {left + 2 * gap, 1.5f * gap}}, {width - 4 * gap, strip.y * 0.42f}, colour_of(material.colour), gap});
        const float fitting = 1.65f * width / static_cast<float>(material.name.size());
        bar.texts.push_back({{{}, {left + width / 2, strip.y * 0.76f}},
                             material.name,
                             std::min(strip.y * 0.3f, fitting),
                             chosen ? Colour{} : Colour{0.68f, 0.71f, 0.78f},
                             Align::centre});
    }
}

void draw_brush(Scene& scene, const Brush& brush, Colour colour) {
    constexpr int sides = 24;
    const Vec2 centre = cell_at(brush.at).centre();
    const auto corner = [&](int side) {
        const SinCos way = sin_cos(360.0f * static_cast<float>(side) / sides);
        return Vec3{centre.x, centre.y, 0} + Vec3{way.cos, way.sin, 0} * (static_cast<float>(brush.radius) + 1);
    };
    for (int side = 0; side < sides; ++side) {
        scene.lines.push_back({corner(side), corner(side + 1), colour});
    }
}

void draw_health(Overlay& hud, const Player& player, std::size_t seat) {
    constexpr float width = 200;
    const Vec2 corner{20 + 310 * static_cast<float>(seat), 20};
    hud.panels.push_back({{{}, corner - Vec2{3, 3}}, {width + 6, 18}, {0.05f, 0.06f, 0.09f, 0.75f}, 6});
    hud.panels.push_back(
        {{{}, corner}, {width * player.body.health / full_health, 12}, colour_of(player_colours[seat]), 4});
}

} // namespace

void draw_hud(Scene& scene, const Viewer& /*viewer*/, const World& world) {
    const State& state = world.state;
    if (world.is_sandbox()) {
        draw_palette(scene, world);
    }
    for (std::size_t seat = 0; seat < state.brushes.size(); ++seat) {
        if (state.brushes[seat].shown) {
            draw_brush(scene, state.brushes[seat], seat == 0 ? Colour{1, 1, 1, 0.7f} : colour_of(player_colours[seat]));
        }
    }
    Overlay& hud = scene.overlays.emplace_back();
    for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
        if (state.players[seat].joined) {
            draw_health(hud, state.players[seat], seat);
        }
    }
    if (const auto& ending = world.script ? world.script->state().ending : std::nullopt; ending && ending->announced) {
        finish_banner(scene.overlays.emplace_back(), ending->text, ending->tick, tick_rate);
    }
}

} // namespace tickyard::sand
