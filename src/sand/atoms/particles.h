// Atoms in flight, outside the grid.
#pragma once

#include "core/field_list.h"
#include "sand/atoms/update.h"

namespace tickyard::sand {

/// Cells a tick, each tick: the same for all that is not in the grid.
inline constexpr float gravity = 0.2f;
/// Cells a tick, along either axis.
inline constexpr float fastest_flight = 12;

inline Vec2 within_top_speed(Vec2 velocity) {
    return {std::clamp(velocity.x, -fastest_flight, fastest_flight),
            std::clamp(velocity.y, -fastest_flight, fastest_flight)};
}

struct Particle {
    Vec2 position;
    /// Cells a tick.
    Vec2 velocity;
    Atom atom;

    TICKYARD_FIELDS(position, velocity, atom)
};

using Particles = std::vector<Particle>;

/// With this many in flight, shots and scripts make no new atoms. Those that find no room would only pile up here.
inline constexpr std::size_t most_particles = 4000;

/// Takes the atom in a cell out of the grid, if there is one.
void fling(Atoms& atoms, Particles& particles, Cell cell, Vec2 velocity);

/// Moves them on by a tick. Those that land rejoin the grid, at the nearest cell of air.
void fly(Particles& particles, Atoms& atoms, Noise noise);

/// Visits the cells of the world whose centres are within a circle.
void for_each_within(const Atoms& atoms, Vec2 centre, float radius, auto&& visit) {
    const Vec2 reach{radius, radius};
    Area{cell_at(centre - reach), cell_at(centre + reach) + Cell{1, 1}}.within(atoms.area()).for_each([&](Cell cell) {
        if (length(cell.centre() - centre) <= radius) {
            visit(cell);
        }
    });
}

/// The offset with the fewest steps, from `nearest` to `farthest`, that passes a test. Of equals it takes the highest,
/// and then the one on the side that `first` gives, 1 or -1.
std::optional<Cell> nearest_offset(int nearest, int farthest, int first, auto&& test) {
    for (int steps = nearest; steps <= farthest; ++steps) {
        for (int y = -steps; y <= steps; ++y) {
            const int x = first * (steps - std::abs(y));
            if (test(Cell{x, y})) {
                return Cell{x, y};
            }
            if (x != 0 && test(Cell{-x, y})) {
                return Cell{-x, y};
            }
        }
    }
    return std::nullopt;
}

} // namespace tickyard::sand
