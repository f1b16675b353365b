// What shines in a dark level. These are ordinary lights of the scene, as those of objects and of `draw` are.
#include "sand/view/view.h"

namespace tickyard::sand {
namespace {

/// The atoms that glow in each square of this many cells are one light.
constexpr int lamp_side = 16;
constexpr int longest_reach = 80;

/// Lights that keep their id from tick to tick are blended.
constexpr std::uint64_t first_light_id = std::uint64_t{3} << 58;

void add_light(Scene& scene, std::uint64_t id, Vec2 at, Vec3 colour, float range) {
    if (range > 0 &&
        length(at - flat(scene.camera.position)) < range + length(scene.camera.pixels) / scene.camera.zoom) {
        scene.lights.push_back({id != 0 ? first_light_id + id : 0, in_plane(at), colour, range});
    }
}

void add_glowing_atoms(Scene& scene, const World& world, Area seen) {
    const Atoms& atoms = world.state.atoms;
    std::array<float, 256> glows{};
    for (const Material& material : world.materials().all()) {
        glows[static_cast<std::uint8_t>(material.code)] = material.glow;
    }
    const Area area = seen.grown(longest_reach / 2).within(atoms.area());
    const Area squares{{area.low.x / lamp_side, area.low.y / lamp_side},
                       {area.high.x / lamp_side + 1, area.high.y / lamp_side + 1}};
    squares.for_each([&](Cell square) {
        const Cell corner{square.x * lamp_side, square.y * lamp_side};
        float total = 0;
        Vec3 colour;
        Vec2 middle;
        Area{corner, corner + Cell{lamp_side, lamp_side}}.for_each([&](Cell cell) {
            const Code code = atoms.code(cell);
            if (const float glow = glows[static_cast<std::uint8_t>(code)]; glow > 0) {
                total += glow;
                colour += world.materials()[code].colour * glow;
                middle = middle + cell.centre() * glow;
            }
        });
        if (total > 0) {
            // The roots let a single flame show, without a lake of lava turning all white.
            const float share = std::sqrt(std::sqrt(total / (lamp_side * lamp_side)));
            add_light(scene, 0, middle * (1 / total), mix(colour / total, {1, 1, 1}, 0.15f) * (0.42f * share),
                      longest_reach * (0.3f + 0.7f * share));
        }
    });
}

} // namespace

void add_lights(Scene& scene, const World& world, Area seen) {
    const State& state = world.state;
    add_glowing_atoms(scene, world, seen);
    const auto add_character = [&](const auto& each, std::uint64_t id) {
        const Creature& creature = world.creature_of(each);
        add_light(scene, id, each.body.centre(), creature.light_colour, creature.light_range);
        add_light(scene, 0, each.body.centre(), {0.8f, 0.45f, 0.15f}, each.body.burning > 0 ? 50 : 0);
    };
    for (std::size_t seat = 0; seat < state.players.size(); ++seat) {
        if (state.players[seat].joined) {
            add_character(state.players[seat], 1 + seat);
        }
    }
    for (const Enemy& enemy : state.enemies) {
        add_character(enemy, most_players + enemy.id);
    }
    for (const Brush& brush : state.brushes) {
        add_light(scene, 0, brush.at, {0.7f, 0.7f, 0.7f}, brush.shown ? 90 : 0);
    }
    for (const Shot& shot : state.shots) {
        add_light(scene, most_players + shot.id, shot.position, shot.stats.colour * 0.6f, 18 + 7 * shot.stats.size);
    }
    for (const Block& block : state.blocks) {
        add_light(scene, 0, block.box.centre(), {0.6f, 0.52f, 0.3f}, block.open ? 0 : 32);
    }
    for (const Area exit : world.exits()) {
        add_light(scene, 0, exit.centre(), {0.35f, 1, 0.8f}, 80);
    }
    for (const Flash& flash : world.flashes) {
        const bool is_blast = flash.kind == Flash::Kind::blast;
        const float left = 1 - static_cast<float>(state.tick - flash.tick) / (is_blast ? 24.0f : 6.0f);
        if (left > 0 && (is_blast || flash.kind == Flash::Kind::sparks)) {
            add_light(scene, 0, flash.at, (is_blast ? Vec3{2, 1.4f, 0.7f} : flash.colour * 0.5f) * left,
                      20 + flash.radius * (is_blast ? 7.0f : 2.0f));
        }
    }
}

} // namespace tickyard::sand
