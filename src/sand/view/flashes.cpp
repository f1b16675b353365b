// Blasts, sparks and damage. All of each follows from its age, so it rewinds with the game.
#include "core/perlin_noise.h"
#include "objects/camera_rig.h"
#include "sand/view/pixel_art.h"
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

constexpr int fireball_frames = 16;
constexpr int ticks_a_frame = 2;

/// One pixel of a fireball, by its place from -1 to 1 and its age from 0 to 1. It swells, and cools from its rim into
/// smoke that rises and breaks up.
Colour fireball_at(Vec2 place, float age) {
    const Vec2 from_middle = place + Vec2{0, 0.2f * age * age};
    const float radius = 0.72f * std::min(0.45f + 2.4f * age, 1.0f) + 0.08f * age;
    const float billow = PerlinNoise{7, 3}.at(2.6 * from_middle.x / radius, 2.6 * from_middle.y / radius, 0.9 * age);
    const float depth = 1 - length(from_middle) / radius + 0.3f * billow;
    const float heat = 0.75f * std::min(depth * 1.6f, 1.0f) + 0.45f * billow + 0.55f - 1.9f * age;
    if (depth < 0 || billow + 0.9f < 1.5f * age * age) {
        return {0, 0, 0, 0};
    }
    constexpr std::array<Vec3, 5> flames{
        {{0.55f, 0.13f, 0.08f}, {0.9f, 0.3f, 0.08f}, {1, 0.58f, 0.12f}, {1, 0.86f, 0.35f}, {1, 1, 0.9f}}};
    return heat > 0 ? colour_of(flames[static_cast<std::size_t>(std::min(heat * 4.5f, 4.0f))])
                    : colour_of(Vec3{0.2f, 0.18f, 0.19f} * (billow > 0.1f ? 1.35f : 1), 0.85f - 0.6f * age * age);
}

/// Its frames side by side, each 16 pixels wide times two to the power of `size`.
std::shared_ptr<const Image> fireball_sheet(std::size_t size) {
    static const std::array<Lazy<std::shared_ptr<const Image>>, 4> made{};
    return made.at(size).get([&] {
        const int side = 16 << size;
        Image sheet{side * fireball_frames, side};
        Area{{}, {sheet.width, side}}.for_each([&](Cell pixel) {
            const int frame = pixel.x / side;
            const Vec2 place = Cell{pixel.x % side, pixel.y}.centre() * (2 / static_cast<float>(side)) - Vec2{1, 1};
            const Colour colour = fireball_at(place, static_cast<float>(frame) / fireball_frames);
            for (const float part : {colour.r, colour.g, colour.b, colour.a}) {
                sheet.pixels.push_back(static_cast<std::uint8_t>(255 * part));
            }
        });
        return std::make_shared<const Image>(std::move(sheet));
    });
}

void draw_fireball(Scene& scene, const Flash& flash, int age) {
    const int frame = age / ticks_a_frame;
    if (frame >= fireball_frames) {
        return;
    }
    const float across = 3 * flash.radius;
    const std::shared_ptr<const Image> sheet = fireball_sheet(across < 24 ? 0 : across < 48 ? 1 : across < 96 ? 2 : 3);
    const Cell side{sheet->height, sheet->height};
    Panel ball = frame_at(flash.at - Vec2{across, across} * 0.5f, sheet, side, frame, speckle(cell_at(flash.at)) < 0);
    ball.size = {across, across};
    ball.effects = self_lit();
    scene.sprites.push_back(std::move(ball));
}

void draw_specks(Scene& scene, const Flash& flash, float age) {
    const int count = std::min(static_cast<int>(2 * flash.radius) + 2, 40);
    for (int speck = 0; speck < count; ++speck) {
        const std::uint64_t dice =
            Noise::of(0, flash.tick).at(cell_at(flash.at), Noise::For::flight, static_cast<unsigned>(speck));
        const float life =
            (flash.kind == Flash::Kind::sparks ? 18.0f : 32.0f) * (0.5f + 0.5f * Noise::share(dice << 40));
        if (age < life) {
            const float share = age / life;
            const SinCos way = sin_cos(360 * Noise::share(dice));
            const float gone = flash.radius * (0.5f + 1.5f * Noise::share(dice << 24)) * share * (2 - share);
            const float drop = flash.kind == Flash::Kind::puff ? -4 * share : 0.03f * age * age;
            const Vec3 colour = flash.kind == Flash::Kind::blast ? Vec3{1, 0.9f - 0.6f * share, 0.3f} : flash.colour;
            add_dot(scene, flash.at + Vec2{way.cos, way.sin} * gone + Vec2{0, drop},
                    flash.kind == Flash::Kind::puff ? 2 - share : 1, colour_of(colour, 1 - share * share));
        }
    }
}

void draw_damage(Scene& scene, const Flash& flash, float age) {
    constexpr float life = 45;
    if (const float share = age / life; share < 1 && flash.radius >= 0.5f) {
        const float size = 15 + std::min(flash.radius / 6, 9.0f) + 5 * std::max(1 - age / 5, 0.0f);
        const Colour colour = colour_of(flash.colour, std::min(3 - 3 * share, 1.0f));
        const Text number{{}, std::to_string(std::llround(flash.radius)), size, colour, Align::centre, true};
        scene.labels.push_back({0, in_plane(flash.at - Vec2{0, 7 + 10 * share * (2 - share)}), {{}, {number}}});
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

} // namespace

void draw_flashes(Scene& scene, const World& world) {
    for (const Flash& flash : world.flashes) {
        const auto age = static_cast<int>(world.state.tick - flash.tick);
        if (flash.kind == Flash::Kind::blast) {
            draw_fireball(scene, flash, age);
        }
        (flash.kind == Flash::Kind::damage ? draw_damage : draw_specks)(scene, flash, static_cast<float>(age));
    }
    shake_for_blasts(scene.camera, world);
}

} // namespace tickyard::sand
