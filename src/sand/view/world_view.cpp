#include "objects/camera_rig.h"
#include "sand/camera.h"
#include "sand/view/figures.h"
#include "sand/view/icons.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Cells beyond the picture's edge, for it to lag behind the camera between ticks and to shake.
constexpr int margin = 20;

/// Sprites that keep one of these from tick to tick are blended.
constexpr std::uint64_t first_player_id = std::uint64_t{1} << 58;
constexpr std::uint64_t first_other_id = std::uint64_t{2} << 58;

void add_dot(Scene& scene, Vec2 at, float size, Colour colour, bool round = false) {
    scene.sprites.push_back({{{}, at - Vec2{size, size} * 0.5f}, {size, size}, colour, round ? size : 0});
}

Colour tint_of(const Character& body, std::int64_t tick) {
    if (body.burning > 0) {
        return tick / 4 % 2 == 0 ? Colour{1.5f, 1, 0.5f} : Colour{1.2f, 0.7f, 0.5f};
    }
    if (body.poisoned > 0) {
        return {0.85f, 0.6f, 1.1f};
    }
    return body.swimming ? Colour{0.65f, 0.8f, 1.1f, 0.85f} : (body.wet > 0 ? Colour{0.85f, 0.92f, 1.1f} : Colour{});
}

/// Flames that rise from it, or drops or bubbles.
void draw_ailments(Scene& scene, const Character& body, std::int64_t tick) {
    if (body.burning == 0 && body.poisoned == 0 && (body.wet == 0 || body.swimming)) {
        return;
    }
    constexpr int life = 18;
    const bool drips = body.burning == 0 && body.poisoned == 0;
    const Vec3 colour =
        body.burning > 0 ? Vec3{1, 0.65f, 0.15f} : (drips ? Vec3{0.4f, 0.65f, 1} : Vec3{0.75f, 0.4f, 1});
    for (int speck = 0; speck < (body.burning > 0 ? 9 : 2); ++speck) {
        const std::int64_t time = tick + std::int64_t{speck} * 7;
        const std::uint64_t dice = Noise::of(static_cast<std::uint64_t>(speck), time / life).key;
        const float age = static_cast<float>(time % life) / life;
        const Vec2 from{8 * Noise::share(dice) - 4, 8 * Noise::share(dice << 24) - 4};
        add_dot(scene, body.centre() + from + Vec2{0, age * (drips ? 5.0f : -9.0f)}, body.burning > 0 ? 2 - age : 1,
                colour_of(colour, 1 - age * age));
    }
}

/// A bar with one end at a point.
Panel& add_bar(Scene& scene, Vec2 from, Vec2 along, float width, Colour colour) {
    const Vec2 size{length(along), width};
    return scene.sprites.emplace_back(
        Panel{{{}, from + (along - size) * 0.5f}, size, colour, 0, atan2_degrees(along.y, along.x)});
}

/// It uses `id` and the three after it.
void draw_combatant(Scene& scene, const World& world, const Combatant& self, std::size_t colour, std::uint64_t id) {
    constexpr float cells_a_step = 7;
    const Character& body = self.body;
    const bool apart = static_cast<int>(self.stride / cells_a_step) % 2 == 0;
    const Legs legs =
        !body.grounded ? Legs::tucked : (self.stride == 0 ? Legs::standing : (apart ? Legs::apart : Legs::passing));
    Panel& figure =
        scene.sprites.emplace_back(sprite_at(body.centre() - Vec2{4, 6}, figure_picture(colour, legs), self.aim.x < 0));
    figure.colour = self.hurt_ticks > 0 ? Colour{3, 2.2f, 2.2f} : tint_of(body, world.state.tick);
    figure.id = id;
    if (colour < player_colours.size() && !self.loadout.weapons.empty()) {
        add_bar(scene, body.centre() + Vec2{0, 0.5f} + self.aim, self.aim * 6, 2, {0.78f, 0.8f, 0.86f}).id = id + 1;
        add_dot(scene, body.centre() + self.aim * 30, 1.4f, colour_of(player_colours[colour] * 1.3f, 0.8f));
        scene.sprites.back().id = id + 2;
    } else if (body.health < body.most_health) {
        add_bar(scene, body.centre() - Vec2{5, 9}, {10, 0}, 1, {0.1f, 0.05f, 0.05f}).id = id + 1;
        add_bar(scene, body.centre() - Vec2{5, 9}, {10 * body.health / body.most_health, 0}, 1, {1, 0.3f, 0.3f}).id =
            id + 2;
    }
    draw_ailments(scene, body, world.state.tick);
}

void draw_shot(Scene& scene, const Shot& shot) {
    const Stats& stats = shot.stats;
    const std::uint64_t id = first_other_id + 4 * std::uint64_t{shot.id};
    add_bar(scene, shot.position, shot.velocity * -std::min(static_cast<float>(shot.age), 1.6f), stats.size * 0.6f,
            colour_of(stats.colour, 0.45f))
        .id = id;
    add_dot(scene, shot.position, stats.size, colour_of(stats.colour), stats.size > 2);
    scene.sprites.back().id = id + 1;
}

void draw_block(Scene& scene, const World& world, const Block& block) {
    const Design& design = world.design();
    const std::uint64_t id = first_other_id + 4 * std::uint64_t{block.id};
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
    add_dot(scene, centre, 19 + 2 * pulse, {colour.r, colour.g, colour.b, 0.16f}, true);
    scene.sprites.back().id = id + 1;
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
    add_dot(scene, area.centre(), length(size) * 1.5f, {0.4f, 1, 0.8f, 0.07f}, true);
    scene.sprites.push_back({{{}, corner - Vec2{1, 1}}, size + Vec2{2, 1}, {0.75f, 0.7f, 0.55f}, 2});
    scene.sprites.push_back({{{}, corner + Vec2{1, 1}}, size - Vec2{2, 1}, {0.08f, 0.35f, 0.32f}, 1});
    for (int speck = 0; speck < 8; ++speck) {
        const float rise = static_cast<float>((tick + std::int64_t{speck} * 23) % 60) / 60;
        const float across = Noise::share(mix_bits(static_cast<std::uint64_t>(speck) + 1));
        add_dot(scene, corner + Vec2{2 + across * (size.x - 4), size.y - 1 - rise * (size.y - 3)}, 1,
                {0.6f, 1, 0.85f, 1 - rise * rise});
    }
}

/// All of it follows from its age, so it rewinds with the game.
void draw_flash(Scene& scene, const Flash& flash, std::int64_t tick) {
    const auto age = static_cast<float>(tick - flash.tick);
    const bool blast = flash.kind == Flash::Kind::blast;
    if (constexpr float bright_for = 9; blast && age < bright_for) {
        const float share = age / bright_for;
        add_dot(scene, flash.at, flash.radius * (1.5f + share), {1, 0.55f, 0.15f, 0.6f * (1 - share)}, true);
        add_dot(scene, flash.at, flash.radius * 1.6f * (1 - share), {1, 0.95f, 0.75f, 0.9f}, true);
    }
    const int count = std::min(static_cast<int>(2 * flash.radius) + 2, 40);
    for (int speck = 0; speck < count; ++speck) {
        const std::uint64_t dice =
            Noise::of(0, flash.tick).at(cell_at(flash.at), Noise::For::flight, static_cast<unsigned>(speck));
        const float life =
            (flash.kind == Flash::Kind::sparks ? 14.0f : 32.0f) * (0.5f + 0.5f * Noise::share(dice << 40));
        if (age < life) {
            const float share = age / life;
            const SinCos way = sin_cos(360 * Noise::share(dice));
            const float gone = flash.radius * (0.5f + 1.5f * Noise::share(dice << 24)) * share * (2 - share);
            const float drop = flash.kind == Flash::Kind::puff ? -4 * share : 0.03f * age * age;
            add_dot(scene, flash.at + Vec2{way.cos, way.sin} * gone + Vec2{0, drop},
                    flash.kind == Flash::Kind::puff ? 2 - share : 1,
                    colour_of(blast ? Vec3{1, 0.9f - 0.6f * share, 0.3f} : flash.colour, 1 - share * share));
        }
    }
}

void shake_for_blasts(Camera& camera, const World& world) {
    constexpr float shakes_for = 14;
    constexpr float most = 4;
    float strength = 0;
    for (const Flash& flash : world.flashes) {
        const float left = 1 - static_cast<float>(world.state.tick - flash.tick) / shakes_for;
        const float nearness = 1 - length(flash.at - world.state.camera) / camera.pixels.x;
        if (flash.kind == Flash::Kind::blast && left > 0 && nearness > 0) {
            strength = std::max(strength, left * nearness * flash.radius / 7);
        }
    }
    objects::shake(camera, std::min(strength, most), world.state.tick);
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

/// The picture and all that is drawn over it.
void draw_world(Scene& scene, const Viewer& viewer, const World& world) {
    const State& state = world.state;
    const Vec2 seen = scene.camera.pixels * (1 / scene.camera.zoom);
    const Area area = Area::about(state.camera, cell_at(seen)).grown(margin).within(state.atoms.area());
    if (!area.empty() && !viewer.only_motion) {
        scene.sprites.push_back(sprite_at(area.low.corner(), std::make_shared<const Image>(picture_of(world, area))));
    }
    for (const ThingSpawn& line : world.level().things) {
        if (line.kind == ThingKind::exit) {
            draw_exit(scene, Area::about(line.at, line.size), state.tick);
        }
    }
    for (const Block& block : state.blocks) {
        draw_block(scene, world, block);
    }
    for (const Enemy& enemy : state.enemies) {
        draw_combatant(scene, world, enemy, player_colours.size(), first_other_id + 4 * std::uint64_t{enemy.id});
    }
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        if (state.players[index].is_in_play()) {
            draw_combatant(scene, world, state.players[index], index, first_player_id + 4 * index);
        }
    }
    for (const Shot& shot : state.shots) {
        draw_shot(scene, shot);
    }
    for (const Flash& flash : world.flashes) {
        draw_flash(scene, flash, state.tick);
    }
    shake_for_blasts(scene.camera, world);
}

} // namespace

void World::view(Scene& scene, const Viewer& viewer) const {
    scene.camera = camera_of(*this);
    scene.atmosphere.sky = {0.03f, 0.03f, 0.05f};
    draw_world(scene, viewer, *this);
    draw_debug_layers(scene, viewer, *this);
    draw_objects(scene, viewer, objects::Terrain(), false);
    draw_hud(scene, *this);

    const std::size_t first = scene.overlays.size();
    draw_canvas(scene, viewer);
    for (Overlay& hud : std::span(scene.overlays).subspan(first)) {
        keep_below(hud, palette_height(*this));
    }
}

} // namespace tickyard::sand
