// Sideways moves. All are chosen from the same grid, and then made.
#pragma once

#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"

namespace tickyard::sand {

/// How far along its row a liquid finds a drop, or a gas a rise. A pool is level to one cell in this many.
inline constexpr int sideways_reach = 256;

/// An atom, and some like it that are right behind it, going along their row.
struct Slide {
    Cell from;
    Code code = air;
    /// Negative to the left. 0 for an atom that could move and does not in this tick.
    std::int8_t by = 0;
    std::uint8_t count = 1;
    /// The energy that it costs.
    std::uint8_t cost = 0;
    /// The most atoms that the weight of liquid behind it may press out instead.
    std::uint8_t pressed = 0;
};

/// Nothing if no sideways move is open to the atom there.
std::optional<Slide> choose_slide(const Atoms& atoms, const Materials& materials, Cell cell, Noise noise);

/// Makes as much of the slide as other changes have left possible.
void make_slide(Atoms& atoms, const Slide& slide, Noise noise);

} // namespace tickyard::sand
