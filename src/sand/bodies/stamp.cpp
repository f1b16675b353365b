#include "sand/bodies/stamp.h"

namespace tickyard::sand {
namespace {

/// Cells a tick. A slower body only nudges liquid aside, and leaves powder that is at rest.
constexpr float splashing_speed = 0.8f;

/// The share of its speed that a body as dense as the liquid round it loses in a tick.
constexpr float drag = 0.09f;

/// The deepest powder whose weight is felt, and the deepest liquid that a splash comes up through.
constexpr int deepest_load = 12;
constexpr int deepest_splash = 48;

bool touches_liquid(const Atoms& atoms, Cell cell) {
    return std::ranges::any_of(four_ways, [&](Cell way) { return is_liquid(atoms.code(cell + way)); });
}

/// Out of the surface on the nearer side of the body.
Particle splash(const RigidBody& body, Area bounds, const RemovedAtom& displaced, const GridContext& context) {
    const std::uint64_t dice = context.noise.at(displaced.cell, Noise::For::flight, 1);
    const float side = displaced.cell.centre().x + Noise::share(dice << 8) - 0.5f < bounds.centre().x ? -1 : 1;
    const int spread = static_cast<int>(dice & 3);
    Cell cell{side < 0 ? bounds.low.x - 1 - spread : bounds.high.x + spread, displaced.cell.y};
    for (int climbed = 0; climbed < deepest_splash && is_loose(context.atoms.code(cell)); ++climbed) {
        --cell.y;
    }
    if (context.atoms.code(cell) > air || is_gas(displaced.atom.code)) {
        return {displaced.cell.centre(), {}, displaced.atom};
    }
    const float speed = length(velocity_at(body, displaced.cell.centre()));
    const Vec2 way{side * (0.1f + 0.35f * Noise::share(dice)), -0.2f - 0.6f * Noise::share(dice << 24)};
    return {cell.centre(), speed > splashing_speed ? way * speed : Vec2{}, displaced.atom};
}

/// Liquid does not rise by itself, so what a rising body leaves under it is filled from the higher surface beside it.
void draw_in(Cell hollow, Area bounds, const GridContext& context) {
    Atoms& atoms = context.atoms;
    const std::uint64_t dice = context.noise.at(hollow, Noise::For::flight, 3);
    const int spread = static_cast<int>(dice % 8);
    std::array tops{Cell{bounds.low.x - 1 - spread, hollow.y}, Cell{bounds.high.x + spread, hollow.y}};
    for (Cell& top : tops) {
        while (is_liquid(atoms.code(top)) && is_liquid(atoms.code(top - Cell{0, 1}))) {
            --top.y;
        }
    }
    const Cell top = tops[tops[0].y == tops[1].y ? dice >> 63 : (tops[0].y < tops[1].y ? 0 : 1)];
    if (top.y < hollow.y) {
        atoms.overwrite(hollow, atoms.at(top));
        atoms.overwrite(top, {});
    }
}

/// The density of the liquid just beyond one end of a row of it. Nothing if that end is against something solid.
std::optional<float> density_beside(Cell end, int way, const Atoms& atoms, const Materials& materials) {
    if (is_solid(atoms.code(end + Cell{way, 0}))) {
        return std::nullopt;
    }
    for (int distance = 1; distance <= surroundings_reach; ++distance) {
        if (const Atom atom = atoms.at(end + Cell{way * distance, 0}); is_liquid(atom.code)) {
            return materials[atom.code].density;
        }
    }
    return 0.0f;
}

/// The cells of one row of the world that a body covers.
struct RowSlice {
    Cell first;
    Cell last;
    int count = 0;
};

} // namespace

std::vector<Cell> unstamp(const RigidBody& body, Atoms& atoms) {
    std::vector<Cell> cells;
    BodyFrame(body).for_each_cell([&](Cell cell, Cell /*own*/) {
        if (atoms.at(cell).is_in_body()) {
            atoms.overwrite(cell, {});
            cells.push_back(cell);
        }
    });
    return cells;
}

void stamp(const RigidBody& body, std::span<const Cell> vacated, const GridContext& context) {
    Atoms& atoms = context.atoms;
    const BodyFrame frame(body);
    const bool fast = length(body.velocity) > splashing_speed;
    std::vector<RemovedAtom> displaced;
    frame.for_each_cell([&](Cell cell, Cell own) {
        const Atom there = atoms.at(cell);
        // Outlines cut the corners of the ground, so a body at rest overlaps it a little.
        if (is_fixed(there.code) || (there.is_ground() && !fast)) {
            return;
        }
        if (there.code != air) {
            displaced.push_back({cell, there});
        }
        const auto grain = static_cast<std::uint8_t>(Noise{body.id}.at(own, Noise::For::birth) & Atom::grain);
        atoms.overwrite(cell, {body.shape->bitmap.at(own), static_cast<std::uint8_t>(Atom::in_body | grain)});
    });

    // They are chosen before any is filled, or the liquid would climb from one to the next.
    std::vector<Cell> wake;
    std::ranges::copy_if(vacated, std::back_inserter(wake),
                         [&](Cell cell) { return atoms.code(cell) == air && touches_liquid(atoms, cell); });
    const Area bounds = frame.bounds();
    for (const RemovedAtom& each : displaced) {
        if (is_liquid(each.atom.code) && !wake.empty()) {
            atoms.overwrite(wake.back(), each.atom);
            wake.pop_back();
        } else {
            context.particles.push_back(splash(body, bounds, each, context));
        }
    }
    for (std::size_t left = vacated.size(); left > 0; --left) {
        const Cell cell = vacated[left - 1];
        if (atoms.code(cell) == air && is_liquid(atoms.code(cell + Cell{0, 1}))) {
            draw_in(cell, bounds, context);
        }
    }
}

bool equalise_liquid(const RigidBody& body, const GridContext& context) {
    constexpr unsigned tries = 16;
    constexpr int farthest = 256;
    Atoms& atoms = context.atoms;
    const Cell keel{cell_at(body.position).x, BodyFrame(body).bounds().high.y};
    const Code code = atoms.code(keel);
    if (!is_liquid(code)) {
        return false;
    }
    const auto run = [&](int way) {
        int count = 0;
        while (count < farthest && atoms.code(keel + Cell{way * (count + 1), 0}) == code) {
            ++count;
        }
        return count;
    };
    const int left = run(-1);
    const auto width = static_cast<float>(left + 1 + run(1));
    // The open cell over a column of it. Nothing under a roof or a waterfall.
    const auto over = [&](std::uint64_t dice) {
        Cell cell = keel + Cell{static_cast<int>(Noise::share(dice) * width) - left, 0};
        while (atoms.code(cell) == code && (atoms.at(cell).state & Atom::falling) == 0) {
            --cell.y;
        }
        return atoms.code(cell) <= air ? std::optional(cell) : std::nullopt;
    };
    bool passed = false;
    for (unsigned attempt = 0; attempt < tries; ++attempt) {
        const std::uint64_t dice = context.noise.at(keel, Noise::For::sliding, tries + attempt);
        const std::optional<Cell> one = over(dice);
        const std::optional<Cell> other = over(dice << 24);
        if (one && other && std::abs(one->y - other->y) >= 2) {
            const auto [high, low] = std::ranges::minmax({*one, *other}, {}, &Cell::y);
            const Atom moved = atoms.at(high + Cell{0, 1});
            atoms.overwrite(high + Cell{0, 1}, atoms.at(low));
            atoms.overwrite(low, moved);
            passed = true;
        }
    }
    return passed;
}

void apply_atom_forces(RigidBody& body, const Atoms& atoms, const Materials& materials) {
    std::vector<RowSlice> slices;
    int cells = 0;
    int buried = 0;
    // Both as the mass whose weight pulls down, and its moment about the centre.
    float load = 0;
    float moment = 0;
    const auto add_load = [&](float mass, float x) {
        load += mass;
        moment += mass * (x - body.position.x);
    };
    BodyFrame(body).for_each_cell([&](Cell cell, Cell /*own*/) {
        if (slices.empty() || slices.back().first.y != cell.y) {
            slices.push_back({cell, cell});
        }
        slices.back().last = cell;
        ++slices.back().count;
        ++cells;
        buried += atoms.at(cell).is_ground() && !atoms.at(cell).is_in_body() ? 1 : 0;
        for (int height = 1; height <= deepest_load && is_powder(atoms.code(cell - Cell{0, height})); ++height) {
            add_load(materials[atoms.code(cell - Cell{0, height})].density, cell.centre().x);
        }
    });
    if (3 * buried > cells) {
        body.velocity = {0, -gravity};
        body.spin = 0;
        return;
    }

    float displaced = 0;
    for (const RowSlice& slice : slices) {
        const std::optional<float> left = density_beside(slice.first, -1, atoms, materials);
        const std::optional<float> right = density_beside(slice.last, 1, atoms, materials);
        const float density = (left.value_or(right.value_or(0)) + right.value_or(left.value_or(0))) / 2;
        const float mass = density * static_cast<float>(slice.count);
        displaced += mass;
        add_load(-mass, (slice.first.centre().x + slice.last.centre().x) / 2);
    }
    // The limits keep a very light body from being shot out of a pool or through the floor.
    const float mass = body.shape->mass;
    const float felt = std::min(3 * mass / std::max(std::abs(load), mass), 1.0f);
    const float kept = 1 - drag * std::min(displaced / mass, 3.0f);
    body.velocity = body.velocity * kept + Vec2{0, gravity * felt * load / mass};
    body.spin = body.spin * kept + gravity * felt * moment / body.shape->inertia;
}

Hash surroundings_of(const RigidBody& body, const Atoms& atoms) {
    Hasher hasher;
    BodyFrame(body).bounds().grown(surroundings_reach).for_each([&](Cell cell) {
        const Atom atom = atoms.at(cell);
        hasher.add(static_cast<std::uint8_t>(atom.is_ground() ? 2 : (is_liquid(atom.code) ? 1 : 0)));
    });
    return hasher.result();
}

} // namespace tickyard::sand
