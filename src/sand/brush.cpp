#include "sand/brush.h"

#include "sand/camera.h"
#include "sim/sticks.h"

#include <fmt/core.h>

namespace tickyard::sand {
namespace {

constexpr std::array<int, 9> radii{0, 1, 2, 3, 4, 6, 9, 14, 22};

/// Cells a tick, with a stick all the way over.
constexpr float cursor_speed = 2.5f;
constexpr float panning_speed = 5;

/// Of the free cells under the brush, the share that it pours into in a tick.
constexpr float pouring_share = 0.3f;

/// It keeps no log, unless a body has to hear of it.
void generate(World& world, Cell cell, Code code) {
    Atoms& atoms = world.state.atoms;
    if (const Atom old = atoms.at(cell); old.code != code) {
        const Atom atom = new_atom(code, is_fixed(code) ? 0 : world.noise().at(cell, Noise::For::birth));
        old.is_in_body() ? atoms.put(cell, atom) : atoms.overwrite(cell, atom);
    }
}

/// Fixed atoms that are painted in mid-air are anchored, and stay there. Those that join terrain can be cut loose.
void paint_cells(World& world, Code code, std::span<const Cell> cells) {
    if (world.is_generated.value_or(false)) {
        std::ranges::for_each(cells, [&](Cell cell) { generate(world, cell, code); });
        return;
    }
    Atoms& atoms = world.state.atoms;
    const bool floats = is_fixed(code) && std::ranges::none_of(cells, [&](Cell cell) {
                            return std::ranges::any_of(four_ways, [&](Cell way) {
                                const Atom atom = atoms.at(cell + way);
                                return is_fixed(atom.code) && !atom.is_anchored() && !atom.is_in_body();
                            });
                        });
    const Noise noise = world.noise();
    for (const Cell cell : cells) {
        if (atoms.code(cell) != code) {
            atoms.put(cell, floats ? Atom{code, Atom::anchored} : new_atom(code, noise.at(cell, Noise::For::birth)));
        }
    }
}

/// From where it was to where it is, so that a quick stroke has no gaps. What is not fixed is poured, and only into
/// air; fire takes hold of what can burn.
void stroke(World& world, Code code, Vec2 from, const Brush& brush) {
    const float radius = static_cast<float>(brush.radius) + 0.6f;
    const Vec2 along = brush.at - from;
    const Atoms& atoms = world.state.atoms;
    const bool lights = world.materials()[code].phase == Phase::fire;
    const Noise noise = world.noise();
    std::vector<Cell> cells;
    for_each_within(atoms, from + along * 0.5f, radius + length(along) / 2 + 1, [&](Cell cell) {
        const Vec2 arm = cell.centre() - cell_at(from).centre();
        const float share = along != Vec2{} ? std::clamp(dot(arm, along) / dot(along, along), 0.0f, 1.0f) : 0;
        const Code there = atoms.code(cell);
        const bool poured = brush.radius == 0 || Noise::share(noise.at(cell, Noise::For::birth)) < pouring_share;
        if (length(arm - along * share) > radius) {
            return;
        }
        if (code == air || (is_fixed(code) && !atoms.at(cell).is_in_body()) || (there == air && poured)) {
            cells.push_back(cell);
        } else if (lights && poured && world.materials()[there].flammable > 0) {
            paint_cells(world, world.materials().burnt(there), std::array{cell});
        }
    });
    paint_cells(world, code, cells);
}

void move_cursor(World& world, Brush& brush, const Input& input) {
    State& state = world.state;
    state.camera = state.camera + push_of(input.right) * panning_speed;
    const Vec2 push = push_of(input.left);
    brush.follows_pointer =
        input.pointer && push == Vec2{} && (brush.follows_pointer || input.pointer != brush.pointer);
    brush.pointer = input.pointer;
    // Squared, for fine work with a light touch.
    brush.at =
        brush.follows_pointer ? pointed_at(world, *input.pointer) : brush.at + push * (cursor_speed * length(push));

    const Vec2 size = state.atoms.area().high.corner();
    brush.at = {std::clamp(brush.at.x, 0.0f, size.x - 0.5f), std::clamp(brush.at.y, 0.0f, size.y - 0.5f)};
    if (push != Vec2{}) {
        const Vec2 reach = view_size(world) * 0.45f;
        state.camera = {std::clamp(state.camera.x, brush.at.x - reach.x, brush.at.x + reach.x),
                        std::clamp(state.camera.y, brush.at.y - reach.y, brush.at.y + reach.y)};
    }
    brush.shown = brush.shown || brush.follows_pointer || push != Vec2{} || input.buttons != Buttons{};
}

/// Over the picture, and between two heights that count from the top of the view.
bool points_between(const World& world, const Brush& brush, float top, float bottom) {
    const Vec2 at = brush.pointer.value_or(Pointer{}).units();
    return brush.follows_pointer && at.x >= 0 && at.x < view_size(world).x && at.y >= top && at.y < bottom;
}

void choose(const World& world, Brush& brush, const Input& input, Buttons pressed) {
    const std::vector<Code>& palette = world.design().brush.palette;
    const auto count = static_cast<int>(palette.size());
    const auto step = [&](Button less, Button more) {
        return (pressed.has(more) ? 1 : 0) - (pressed.has(less) ? 1 : 0);
    };
    const bool on_palette = points_between(world, brush, -palette_height(world), 0);
    brush.choosing = input.buttons.has(Button::r2) && (brush.choosing || (on_palette && pressed.has(Button::r2)));
    if (const int turn = step(Button::l1, Button::r1); count > 0 && (turn != 0 || (brush.choosing && on_palette))) {
        auto place =
            static_cast<int>(std::ranges::find(palette, world.materials().find(brush.material)) - palette.begin());
        place = turn != 0 ? (place + turn + count) % count
                          : static_cast<int>(input.pointer->units().x / view_size(world).x * static_cast<float>(count));
        brush.material = world.materials()[palette[static_cast<std::size_t>(std::clamp(place, 0, count - 1))]].name;
    }
    if (const int turn = step(Button::pad_down, Button::pad_up); turn != 0) {
        const auto place = std::ranges::lower_bound(radii, brush.radius) - radii.begin() + turn;
        brush.radius = radii[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(place, 0, radii.size() - 1))];
    }
}

} // namespace

void paint(World& world, Code code, Area area) {
    std::vector<Cell> cells;
    area.within(world.state.atoms.area()).for_each([&](Cell cell) { cells.push_back(cell); });
    paint_cells(world, code, cells);
}

void paint(World& world, Code code, Vec2 centre, float radius) {
    std::vector<Cell> cells;
    for_each_within(world.state.atoms, cell_at(centre).centre(), radius, [&](Cell cell) { cells.push_back(cell); });
    paint_cells(world, code, cells);
}

void draw_terrain(World& world, Area area, FunctionRef<std::optional<Code>(Cell)> material_at) {
    world.is_generated = world.is_generated ? std::optional(true) : std::nullopt;
    std::map<Code, std::vector<Cell>> cells;
    area.within(world.state.atoms.area()).for_each([&](Cell cell) {
        if (const std::optional<Code> code = material_at(cell)) {
            world.is_generated ? generate(world, cell, *code) : cells[*code].push_back(cell);
        }
    });
    for (const auto& [code, list] : cells) {
        paint_cells(world, code, list);
    }
}

bool drop_crate(World& world, Code code, Vec2 centre, Cell size) {
    if (!is_fixed(code)) {
        throw Error(fmt::format("a crate cannot be made of {}", world.materials()[code].name),
                    "choose a material whose phase is fixed, such as wood, stone or metal");
    }
    const std::optional<Area> place = nearest_free_place(world.state.atoms, Area::about(centre, size));
    const bool has_room =
        world.state.rigid.all().size() < RigidBodies::most || world.state.particles.size() < most_particles;
    if (place && has_room) {
        world.state.rigid.add(*place, code, world.medium());
    }
    return place && has_room;
}

void use_brush(World& world, std::size_t seat, const Input& given, Tick& tick, MayPaint may_paint) {
    Brush& brush = world.state.brushes[seat];
    Input input = held_part(given);
    input.buttons = input.buttons.without(world.design().brush.barred);
    const Buttons before = std::exchange(brush.held, input.buttons);
    const Buttons pressed = input.buttons.without(before);
    const Vec2 was_at = brush.at;
    move_cursor(world, brush, input);
    choose(world, brush, input, pressed);
    world.state.wants_restart = world.state.wants_restart || (world.is_finished() && pressed.has(Button::start));
    if (brush.follows_pointer && !points_between(world, brush, 0, view_size(world).y)) {
        return;
    }

    const Materials& materials = world.materials();
    const Code chosen = materials.find(brush.material).value_or(air);
    const std::array<std::pair<Button, Code>, 3> strokes{
        {{Button::l2, air}, {Button::circle, materials.named("fire")}, {Button::r2, chosen}}};
    for (const auto& [button, code] : strokes) {
        if (input.buttons.has(button) && !brush.choosing) {
            if (may_paint(seat, code)) {
                stroke(world, code, before.has(button) ? was_at : brush.at, brush);
            }
            break;
        }
    }
    if (const Code code = is_fixed(chosen) ? chosen : materials.named("wood");
        pressed.has(Button::square) && is_fixed(code)) {
        const int side = 6 + 2 * brush.radius;
        drop_crate(world, code, brush.at, {side, side});
        play(tick, "land", brush.at);
    }
    if (pressed.has(Button::triangle)) {
        world.explode({brush.at, 10 + 2 * static_cast<float>(brush.radius)});
    }
}

} // namespace tickyard::sand
