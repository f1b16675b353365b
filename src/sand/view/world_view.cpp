#include "sand/view/figures.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// Cells beyond the picture's edge, for it to lag behind the camera between ticks and to shake.
constexpr int margin = 20;

/// Sprites that keep one of these from tick to tick are blended.
constexpr std::uint64_t first_player_id = std::uint64_t{1} << 58;
constexpr std::uint64_t first_block_id = std::uint64_t{2} << 58;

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

void draw_character(Scene& scene, const Character& body, std::size_t colour, Vec2 aim, float stride, std::uint64_t id,
                    std::int64_t tick) {
    constexpr float cells_a_step = 7;
    const bool apart = static_cast<int>(stride / cells_a_step) % 2 == 0;
    const Legs legs =
        !body.grounded ? Legs::tucked : (stride == 0 ? Legs::standing : (apart ? Legs::apart : Legs::passing));
    Panel& figure =
        scene.sprites.emplace_back(sprite_at(body.centre() - Vec2{4, 6}, figure_picture(colour, legs), aim.x < 0));
    figure.colour = tint_of(body, tick);
    figure.id = id;
    draw_ailments(scene, body, tick);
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

void shake(Camera& camera, const World& world) {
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
    const SinCos way = sin_cos(360 * Noise::share(Noise::of(0, world.state.tick).key));
    camera.position += Vec3{way.cos, way.sin, 0} * std::min(strength, most);
}

} // namespace

void draw_world(Scene& scene, const World& world) {
    const State& state = world.state;
    const Vec2 seen = scene.camera.pixels * (1 / scene.camera.zoom);
    const Area area = Area::about(state.camera, cell_at(seen)).grown(margin).within(state.atoms.area());
    if (!area.empty()) {
        scene.sprites.push_back(sprite_at(area.low.corner(), std::make_shared<const Image>(picture_of(world, area))));
    }
    for (const Block& block : state.blocks) {
        scene.sprites.emplace_back(sprite_at(block.box.area.low.corner(), chest_picture(block.open))).id =
            first_block_id + block.id;
    }
    for (std::size_t index = 0; index < state.players.size(); ++index) {
        if (const Player& player = state.players[index]; player.is_in_play()) {
            draw_character(scene, player.body, index, player.aim, player.stride, first_player_id + 2 * index,
                           state.tick);
        }
    }
    for (const Flash& flash : world.flashes) {
        draw_flash(scene, flash, state.tick);
    }
    shake(scene.camera, world);
}

} // namespace tickyard::sand
