#include "sand/camera.h"
#include "sand/view/figures.h"
#include "sand/view/icons.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Cells beyond the picture's edge, for it to lag behind the camera between ticks and to shake.
constexpr int margin = 20;

void draw_shot(Scene& scene, const Shot& shot) {
    const Stats& stats = shot.stats;
    const std::uint64_t id = sprite_id(shot.id);
    add_bar(scene, shot.position, shot.velocity * -std::min(static_cast<float>(shot.age), 1.6f), stats.size * 0.6f,
            colour_of(stats.colour, 0.45f))
        .id = id;
    add_dot(scene, shot.position, stats.size, colour_of(stats.colour), stats.size > 2).id = id + 1;
}

void draw_block(Scene& scene, const World& world, const Block& block) {
    const Design& design = world.design();
    const std::uint64_t id = sprite_id(block.id);
    const Vec2 corner = block.box.area.low.corner();
    if (block.kind == BlockKind::chest) {
        scene.sprites.emplace_back(sprite_at(corner, chest_picture(block.open))).id = id;
        return;
    }
    const bool is_perk = block.loot.ability.empty();
    const Item* item = is_perk ? static_cast<const Item*>(design.armoury.perk(block.loot.perk))
                               : design.armoury.ability(block.loot.ability);
    const Colour colour = colour_of(colour_of(item != nullptr ? item->rarity : Rarity::common));
    const float pulse = sin_cos(static_cast<float>(world.state.tick % 90) * 4).sin;
    const Vec2 centre = block.box.area.centre();
    add_dot(scene, centre, 19 + 2 * pulse, {colour.r, colour.g, colour.b, 0.16f}, true).id = id + 1;
    scene.sprites
        .emplace_back(
            sprite_at(corner, is_perk ? perk_icon(design, block.loot.perk) : ability_icon(design, block.loot.ability)))
        .id = id;
    const auto is_near = [&](const Player& player) {
        return player.is_in_play() && length(player.body.centre() - centre) < 45;
    };
    if (item != nullptr && std::ranges::any_of(world.state.players, is_near)) {
        scene.labels.push_back(
            {id, {centre.x, centre.y - 14, 0}, {{}, {{{}, item->title, 14, colour, Align::centre, true}}}});
    }
}

/// A doorway with light rising in it.
void draw_exit(Scene& scene, Area area, std::int64_t tick) {
    const Vec2 corner = area.low.corner();
    const Vec2 size = area.size().corner();
    scene.sprites.push_back({{{}, corner - Vec2{1, 1}}, size + Vec2{2, 1}, {0.75f, 0.7f, 0.55f}, 2});
    scene.sprites.push_back({{{}, corner + Vec2{1, 1}}, size - Vec2{2, 1}, {0.08f, 0.35f, 0.32f}, 1});
    for (int speck = 0; speck < 8; ++speck) {
        const float rise = static_cast<float>((tick + std::int64_t{speck} * 23) % 60) / 60;
        const float across = Noise::share(mix_bits(static_cast<std::uint64_t>(speck) + 1));
        add_dot(scene, corner + Vec2{2 + across * (size.x - 4), size.y - 1 - rise * (size.y - 3)}, 1,
                {0.6f, 1, 0.85f, 1 - rise * rise});
    }
}

/// As if the picture began so far below its top.
void keep_below(Overlay& hud, float top) {
    const auto lower_point = [top](ScreenPoint& point) { point.offset.y += top * (1 - point.anchor.y); };
    const auto lower = [&](auto& item) {
        lower_point(item.at);
        if (item.effects && !item.effects->clips.empty()) {
            const auto lowered = std::make_shared<Effects>(*item.effects);
            std::ranges::for_each(lowered->clips, lower_point, &Effects::Box::at);
            item.effects = lowered;
        }
    };
    std::ranges::for_each(hud.panels, lower);
    std::ranges::for_each(hud.texts, lower);
}

/// All that is drawn over the atoms.
void draw_things(Scene& scene, const World& world) {
    for (const Area exit : world.exits()) {
        draw_exit(scene, exit, world.state.tick);
    }
    for (const Block& block : world.state.blocks) {
        draw_block(scene, world, block);
    }
    draw_characters(scene, world);
    for (const Shot& shot : world.state.shots) {
        draw_shot(scene, shot);
    }
    draw_flashes(scene, world);
}

/// It comes last, since a script may darken the level as it draws. `atoms` is the place of their picture's sprite.
void light_the_dark(Scene& scene, const World& world, Area area, std::size_t atoms) {
    add_lights(scene, world, area);
    if (std::optional<Image> part = glowing_part(world, area, *scene.sprites[atoms].image)) {
        Panel glowing = sprite_at(area.low.corner(), std::make_shared<const Image>(std::move(*part)));
        glowing.effects = self_lit();
        scene.sprites.insert(scene.sprites.begin() + static_cast<std::ptrdiff_t>(atoms) + 1, std::move(glowing));
    }
}

} // namespace

void World::view(Scene& scene, const Viewer& viewer) const {
    scene.camera = camera_of(*this);
    scene.atmosphere.sky = {0.03f, 0.03f, 0.05f};
    scene.flat_ambient = design_->ambient;
    const Vec2 seen = scene.camera.pixels * (1 / scene.camera.zoom);
    const Area area = Area::about(state.camera, cell_at(seen)).grown(margin).within(state.atoms.area());
    const bool shows_atoms = !area.empty() && !viewer.only_motion;
    const std::size_t atoms = scene.sprites.size();
    if (shows_atoms) {
        scene.sprites.push_back(sprite_at(area.low.corner(), std::make_shared<const Image>(picture_of(*this, area))));
    }
    draw_things(scene, *this);
    draw_debug_layers(scene, viewer, *this);
    draw_objects(scene, viewer, objects::Terrain(), false);
    draw_hud(scene, viewer, *this);

    const std::size_t first = scene.overlays.size();
    draw_canvas(scene, viewer);
    for (Overlay& hud : std::span(scene.overlays).subspan(first)) {
        keep_below(hud, palette_height(*this));
    }
    if (scene.flat_ambient) {
        shows_atoms ? light_the_dark(scene, *this, area, atoms) : add_lights(scene, *this, {});
    }
}

} // namespace tickyard::sand
