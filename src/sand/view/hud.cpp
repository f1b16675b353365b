#include "core/text.h"
#include "sand/bodies/status.h"
#include "sand/camera.h"
#include "sand/view/icons.h"
#include "sand/view/pixel_art.h"
#include "sand/view/view.h"
#include "sim/debug_lines.h"
#include "ui/banner.h"

namespace tickyard::sand {
namespace {

void draw_palette(Scene& scene, const Viewer& viewer, const World& world) {
    const std::vector<Code>& palette = world.design().brush.palette;
    const Vec2 strip{view_size(world).x, palette_height(world)};
    const float width = strip.x / static_cast<float>(std::max<std::size_t>(palette.size(), 1));
    const float gap = strip.y / 14;
    const ui::Painter bar(scene.overlays.emplace_back(Overlay{.in_picture = true}));
    bar.fill({{}, strip}, {0.06f, 0.065f, 0.09f});
    for (std::size_t place = 0; place < palette.size(); ++place) {
        const Material& material = world.materials()[palette[place]];
        const float left = width * static_cast<float>(place);
        bool chosen = false;
        for (std::size_t seat = world.state.brushes.size(); seat-- > 0;) {
            const Brush& brush = world.state.brushes[seat];
            if (brush.material == material.name && (brush.shown || seat == 0)) {
                chosen = true;
                bar.fill({{left, 0}, {width, strip.y}},
                         seat == 0 ? Colour{1, 1, 1, 0.28f} : colour_of(player_colours[seat], 0.5f), 2 * gap);
            }
        }
        const Colour colour = colour_of(material.colour);
        const float height = viewer.lists_targets ? strip.y - 3 * gap : strip.y * 0.42f;
        bar.fill({{left + 2 * gap, 1.5f * gap}, {width - 4 * gap, height}}, colour, gap);
        if (viewer.lists_targets) {
            const auto own = static_cast<std::size_t>(viewer.player);
            const bool held = own < world.state.brushes.size() && world.state.brushes[own].material == material.name;
            scene.targets.push_back({material.name,
                                     {left + width / 2, -strip.y / 2},
                                     held ? TapTarget::State::chosen : TapTarget::State::normal,
                                     colour});
            continue;
        }
        bar.text({left + width / 2, strip.y * 0.76f}, material.name,
                 {strip.y * 0.3f, chosen ? Colour{} : Colour{0.68f, 0.71f, 0.78f}, Align::centre}, 0.95f * width);
    }
}

void draw_brush(Scene& scene, const Brush& brush, Colour colour) {
    constexpr int sides = 24;
    const Vec2 centre = cell_at(brush.at).centre();
    const auto corner = [&](int side) {
        const SinCos way = sin_cos(360.0f * static_cast<float>(side) / sides);
        return centre + Vec2{way.cos, way.sin} * (static_cast<float>(brush.radius) + 1);
    };
    for (int side = 0; side < sides; ++side) {
        add_line(scene.lines, corner(side), corner(side + 1), colour);
    }
}

void draw_player(Overlay& hud, const World& world, std::size_t seat, Vec2 screen) {
    const Player& player = world.state.players[seat];
    const ui::Painter card(hud, corner_for(seat, player_card_size, screen));
    card.fill({{}, player_card_size}, ui::backing(0.72f), 8);
    draw_health(card, player_card_size.x, player.body, player_colours[seat]);

    const Loadout& loadout = player.loadout;
    for (std::size_t index = 0; index < loadout.weapons.size(); ++index) {
        const float x = 10 + 39 * static_cast<float>(index);
        if (index == loadout.chosen) {
            card.fill({{x - 2, 26}, {37, 37}}, {}, 9);
        }
        draw_weapon(card.at({x, 28}), world.design(), loadout.weapons[index], index == loadout.chosen ? 1 : 0.55f);
    }
    for (PerkSlot socket{static_cast<int>(loadout.chosen), 0}; loadout.has(socket); ++socket.slot) {
        const Stack* stack = loadout.at(socket);
        card.at({10 + 24 * static_cast<float>(socket.slot), 66})
            .panel(stack != nullptr ? icon_panel(perk_icon(world.design(), stack->id), 2)
                                    : ui::block({{}, {22, 22}}, {1, 1, 1, 0.07f}, 4));
    }
    float y = 36;
    const auto tell = [&](const std::string& state, Vec3 colour) {
        card.text({player_card_size.x - 10, std::exchange(y, y + 13)}, state, {11, colour_of(colour), Align::right});
    };
    if (!player.body.is_alive()) {
        tell("down", {1, 0.4f, 0.4f});
    }
    for (const Status& status : world.materials().statuses) {
        if (ticks_of(player.body, status.name) > 0) {
            tell(status.name, status.colour);
        }
    }
}

/// The picture's edge reddens when a player is hit.
void draw_pain(Scene& scene, const World& world) {
    constexpr int rims = 6;
    std::int32_t ticks = 0;
    for (const Player& player : world.state.players) {
        ticks = std::max(ticks, player.is_in_play() ? player.hurt_ticks : 0);
    }
    if (ticks == 0) {
        return;
    }
    const ui::Painter painter(scene.overlays.emplace_back(Overlay{.in_picture = true}));
    for (int rim = 1; rim <= rims; ++rim) {
        Panel edge = ui::block({{}, view_size(world)}, {0.9f, 0.05f, 0.05f, 0.012f * static_cast<float>(ticks)});
        edge.outline = view_size(world).y * static_cast<float>(rim * rim) / 400;
        painter.panel(edge);
    }
}

/// A player who is out of the picture has a mark at its edge.
void draw_strays(Scene& scene, const World& world) {
    constexpr float margin = 4;
    const Vec2 half = view_size(world) * (0.5f / world.state.zoom);
    const Vec2 reach{std::max(half.x - margin, 0.0f), std::max(half.y - margin, 0.0f)};
    for (std::size_t seat = 0; seat < world.state.players.size(); ++seat) {
        const Player& player = world.state.players[seat];
        const Vec2 away = player.body.centre() - world.state.camera;
        const Vec2 shown{std::clamp(away.x, -reach.x, reach.x), std::clamp(away.y, -reach.y, reach.y)};
        if (player.is_in_play() && length(away - shown) > 8) {
            add_dot(scene, world.state.camera + shown, 6, colour_of(player_colours[seat])).angle = 45;
        }
    }
}

void draw_news(Scene& scene, const World& world, Vec2 screen) {
    const State& state = world.state;
    const auto is_down = [](const Player& player) { return !player.is_in_play(); };
    constexpr int naming_ticks = 150;
    if (state.finished_at) {
        finish_banner(scene.overlays.emplace_back(ui::legible()), screen, "", *state.finished_at, tick_rate);
    } else if (const auto& ending = world.objects().ending; ending && ending->announced) {
        finish_banner(scene.overlays.emplace_back(ui::legible()), screen, ending->text, ending->tick, tick_rate);
    } else if (!state.players.empty() && std::ranges::all_of(state.players, is_down)) {
        banner(scene.overlays.emplace_back(ui::legible()), screen, "Down", "The level starts again", {1, 0.45f, 0.4f});
    } else if (state.tick < naming_ticks && world.design().levels.size() > 1) {
        std::string name = parse_whole(state.level) ? "Level " + state.level : state.level;
        std::ranges::replace(name, '_', ' ');
        const float alpha = std::min(static_cast<float>(naming_ticks - state.tick) / 30, 1.0f);
        // On a phone, the player's card reaches the middle of the top.
        const float height = screen.x < 800 ? 0.72f : 0.2f;
        ui::over(scene, {{0.5f, height}}).text({}, name, {34, {1, 1, 1, alpha}, Align::centre, true}, screen.x - 20);
    }
}

} // namespace

void draw_health(const ui::Painter& card, float card_width, const Character& body, Vec3 colour) {
    card.bar({{10, 10}, {card_width - 20, 10}}, body.health / body.most_health, colour_of(colour));
}

void draw_weapon(const ui::Painter& icon, const Design& design, const Weapon& weapon, float brightness) {
    constexpr float side = 33;
    icon.panel(icon_panel(ability_icon(design, weapon.id), 3, brightness));
    // The short wait between shots would only flicker.
    if (constexpr int shortest_shown = 20; weapon.full_cooldown >= shortest_shown) {
        const float share =
            std::min(static_cast<float>(weapon.cooldown) / static_cast<float>(weapon.full_cooldown), 1.0f);
        icon.fill({{}, {side, side * share}}, {0.02f, 0.02f, 0.05f, 0.7f}, 5);
    }
    const std::string ammo = std::to_string(weapon.ammo);
    const float width = text_width(ammo, 11) + 4;
    const ui::Painter count = icon.at({side + 2, side - 3});
    count.fill({{2 - width, -6.5f}, {width, 13}}, {0.04f, 0.05f, 0.08f, 0.9f}, 4);
    count.text({}, ammo, {11, {}, Align::right});
}

void draw_hud(Scene& scene, const Viewer& viewer, const World& world) {
    const State& state = world.state;
    if (world.is_sandbox()) {
        draw_palette(scene, viewer, world);
    }
    for (std::size_t seat = 0; seat < state.brushes.size(); ++seat) {
        if (state.brushes[seat].shown) {
            draw_brush(scene, state.brushes[seat], seat == 0 ? Colour{1, 1, 1, 0.7f} : colour_of(player_colours[seat]));
        }
    }
    draw_pain(scene, world);
    draw_strays(scene, world);
    Overlay& hud = scene.overlays.emplace_back(ui::legible());
    for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
        if (state.players[seat].joined) {
            draw_player(hud, world, seat, viewer.screen);
        }
    }
    draw_news(scene, world, viewer.screen);
}

} // namespace tickyard::sand
