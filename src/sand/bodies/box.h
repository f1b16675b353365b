#pragma once

#include "core/field_list.h"
#include "geometry/convex.h"
#include "sand/atoms/atoms.h"

#include <optional>

namespace tickyard::sand {

/// Something upright that covers whole cells, and moves a cell at a time.
struct Box {
    Area area;
    /// Cells a tick.
    Vec2 velocity;
    /// The part of a cell that it has gone and not yet stepped, -0.5..0.5.
    Vec2 remainder;

    Vec2 centre() const { return area.centre() + remainder; }

    /// Adds a tick's velocity, and returns the whole steps that are due.
    Cell take_steps() {
        const Vec2 due = remainder + velocity;
        const Cell steps = cell_at(due + Vec2{0.5f, 0.5f});
        remainder = due - steps.corner();
        return steps;
    }

    void stop_across() { velocity.x = remainder.x = 0; }
    void stop_falling() { velocity.y = remainder.y = 0; }

    TICKYARD_FIELDS(area, velocity, remainder)
};

/// A rectangle of cells as a flat game's shape.
Convex box_of(Area area, float grown = 0);

constexpr int sign_of(auto number) {
    return number > 0 ? 1 : (number < 0 ? -1 : 0);
}

/// Counts the atoms in an area that pass a test, walls included.
int count_in(const Atoms& atoms, Area area, auto&& test) {
    int count = 0;
    area.for_each([&](Cell cell) { count += test(atoms.at(cell)) ? 1 : 0; });
    return count;
}

inline int solids_in(const Atoms& atoms, Area area) {
    return count_in(atoms, area, [](Atom atom) { return is_solid(atom.code); });
}

/// The nearest place for it with no fixed or powder atom in it. A cell sideways counts as two up, and a cell down as
/// three. Nothing if the world has none.
std::optional<Area> nearest_free_place(const Atoms& atoms, Area area);

/// Puts it at the nearest free place to that. If the world has none, it stays.
inline void put_near(Box& box, Area wanted, const Atoms& atoms) {
    box.area = nearest_free_place(atoms, wanted).value_or(box.area);
}

inline void free_box(Box& box, const Atoms& atoms) {
    put_near(box, box.area, atoms);
}

/// One tick of a block body: it falls, and if anything solid is in it, it leaves, through terrain if need be.
/// `stuck` remembers that there was nowhere to go, which stays true until the world changes.
void move_block_body(Box& box, bool& stuck, const Atoms& atoms);

} // namespace tickyard::sand
