// Players and enemies.
#include "sand/bodies/status.h"
#include "sand/view/figures.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Flames that rise from it, or drops or bubbles.
void draw_status(Scene& scene, const Character& body, const Status& status, std::int64_t tick) {
    constexpr int life = 18;
    const bool burns = status.name == "burning";
    const Vec2 size = body.box.area.size().corner();
    for (int speck = 0; speck < (burns ? 12 : 3) && !(status.drips && body.swimming); ++speck) {
        const std::int64_t time = tick + std::int64_t{speck} * 7;
        const std::uint64_t dice = Noise::of(hash_bytes(status.name) + static_cast<unsigned>(speck), time / life).key;
        const float age = static_cast<float>(time % life) / life;
        const Vec2 from{(size.x + 2) * (Noise::share(dice) - 0.5f), size.y * 0.7f * (Noise::share(dice << 24) - 0.5f)};
        add_dot(scene, body.centre() + from + Vec2{0, age * (status.drips ? 5.0f : -9.0f)}, burns ? 2 - age : 1,
                colour_of(status.colour, 1 - age * age));
    }
}

Panel built_in_figure(const Combatant& self, Vec3 colour, bool is_player) {
    constexpr float cells_a_step = 7;
    const bool apart = static_cast<int>(self.stride / cells_a_step) % 2 == 0;
    const Legs legs = !self.body.grounded ? Legs::tucked
                                          : (self.stride == 0 ? Legs::standing : (apart ? Legs::apart : Legs::passing));
    Panel figure = sprite_at({}, figure_picture(is_player, colour, legs), self.aim.x < 0);
    figure.size = self.body.box.area.size().corner() + Vec2{2, 0};
    return figure;
}

Panel own_figure(const Combatant& self, const Creature& creature, std::int64_t tick) {
    const bool flies = creature.physique.gait == Gait::fly;
    const Motion motion =
        flies || !self.body.grounded ? Motion::in_air : (self.stride > 0 ? Motion::walk : Motion::idle);
    const std::vector<Figure::Frame>& frames = creature.figure.animations[static_cast<std::size_t>(motion)];
    std::int64_t round = 0;
    std::ranges::for_each(frames, [&](const Figure::Frame& frame) { round += frame.milliseconds; });
    auto frame = frames.begin();
    for (std::int64_t left = tick * 1000 / tick_rate % round; left >= frame->milliseconds; ++frame) {
        left -= frame->milliseconds;
    }
    Panel figure = frame_at({}, creature.figure.sheet, creature.figure.frame_size, frame->cell, self.aim.x < 0);
    figure.size = figure.size * creature.figure.scale;
    figure.smooth = creature.figure.scale < 0.5f;
    return figure;
}

/// It stands on the bottom of its box, unless it flies.
void draw_body(Scene& scene, const World& world, const Combatant& self, const Creature& creature, Panel figure) {
    const Character& body = self.body;
    const float rise = creature.physique.gait == Gait::fly ? 0 : (figure.size.y - body.box.area.size().corner().y) / 2;
    figure.at.offset = body.centre() - figure.size * 0.5f - Vec2{0, rise};
    Effects effects;
    for (const Status& status : world.materials().statuses) {
        effects.flash =
            ticks_of(body, status.name) > 0 ? colour_of(status.colour, status.drips ? 0.12f : 0.35f) : effects.flash;
    }
    if (self.hurt_ticks > 0) {
        effects = {.flash = self.hurt_ticks > 4 ? Colour{} : Colour{1, 0.2f, 0.2f, 0.6f}, .glow = true};
    }
    figure.effects = effects.flash.a > 0 ? std::make_shared<Effects>(effects) : nullptr;
    figure.colour.a = body.swimming ? 0.85f : 1;
    scene.sprites.push_back(std::move(figure));
    for (const Status& status : world.materials().statuses) {
        if (ticks_of(body, status.name) > 0) {
            draw_status(scene, body, status, world.state.tick);
        }
    }
}

/// Over its head. It uses `id` and the one after it.
void draw_meter(Scene& scene, const Character& body, float share, Colour colour, std::uint64_t id) {
    const Vec2 size = body.box.area.size().corner();
    const float width = std::max(size.x + 4, 10.0f);
    const Vec2 start = body.centre() - Vec2{width / 2, size.y / 2 + 4};
    add_bar(scene, start, {width, 0}, 1, {0.1f, 0.05f, 0.05f}).id = id;
    add_bar(scene, start, {width * share, 0}, 1, colour).id = id + 1;
}

void draw_enemy(Scene& scene, const World& world, const Enemy& enemy) {
    const Creature& creature = world.creature_of(enemy);
    const std::uint64_t id = sprite_id(enemy.id);
    Panel figure = creature.figure.sheet
                       ? own_figure(enemy, creature, world.state.tick + std::int64_t{enemy.id} * 13)
                       : built_in_figure(enemy, creature.figure.colour.value_or(Vec3{0.62f, 0.36f, 0.78f}), false);
    figure.id = id;
    draw_body(scene, world, enemy, creature, std::move(figure));
    if (const Character& body = enemy.body; body.health < body.most_health) {
        draw_meter(scene, body, body.health / body.most_health, {1, 0.3f, 0.3f}, id + 1);
    }
}

void draw_player(Scene& scene, const World& world, std::size_t seat) {
    const Player& player = world.state.players[seat];
    const Creature& creature = world.creature_of(player);
    const Character& body = player.body;
    const std::uint64_t id = (std::uint64_t{1} << 58) + 8 * seat;
    Panel figure = creature.figure.sheet
                       ? own_figure(player, creature, world.state.tick)
                       : built_in_figure(player, creature.figure.colour.value_or(player_colours[seat]), true);
    figure.id = id;
    draw_body(scene, world, player, creature, std::move(figure));
    if (!player.loadout.weapons.empty()) {
        const bool is_staff = creature.figure.sheet != nullptr;
        add_bar(scene, body.centre() + Vec2{0, 0.5f} + player.aim, player.aim * 6, is_staff ? 1.2f : 2,
                {0.78f, 0.8f, 0.86f})
            .id = id + 1;
        add_dot(scene, body.centre() + player.aim * 30, 1.4f, colour_of(player_colours[seat] * 1.3f, 0.8f)).id = id + 2;
    }
    if (const float used = static_cast<float>(body.levitated) / (tick_rate * creature.physique.levitation); used > 0) {
        draw_meter(scene, body, std::max(1 - used, 0.0f), {1, 0.85f, 0.4f}, id + 3);
    }
}

} // namespace

void draw_characters(Scene& scene, const World& world) {
    for (const Enemy& enemy : world.state.enemies) {
        draw_enemy(scene, world, enemy);
    }
    for (std::size_t seat = 0; seat < world.state.players.size(); ++seat) {
        if (world.state.players[seat].is_in_play()) {
            draw_player(scene, world, seat);
        }
    }
}

} // namespace tickyard::sand
