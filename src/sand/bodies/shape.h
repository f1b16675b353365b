#pragma once

#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"

namespace tickyard::sand {

/// The atoms of a rigid body, in its own frame.
struct Bitmap {
    Cell size;
    /// In rows. Air where it has none.
    std::vector<Code> codes;

    static Bitmap filled(Cell size, Code code) {
        return {size, std::vector(static_cast<std::size_t>(std::int64_t{size.x} * size.y), code)};
    }

    Area area() const { return {{}, size}; }
    Code at(Cell cell) const { return area().holds(cell) ? codes[index(cell)] : air; }
    void set(Cell cell, Code code) { codes[index(cell)] = code; }
    std::size_t index(Cell cell) const { return static_cast<std::size_t>(std::int64_t{cell.y} * size.x + cell.x); }
};

/// Some atoms that hold together, cut out of a larger frame.
struct Piece {
    Bitmap bitmap;
    /// The corner of the bitmap, in that frame.
    Cell corner;
    int atom_count = 0;
};

/// `cells` is not empty.
Piece cut_out(std::span<const Cell> cells, auto&& code_at) {
    const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
    const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
    Piece piece{Bitmap::filled({right.x - left.x + 1, bottom.y - top.y + 1}, air),
                {left.x, top.y},
                static_cast<int>(cells.size())};
    for (const Cell cell : cells) {
        piece.bitmap.set(cell - piece.corner, code_at(cell));
    }
    return piece;
}

/// Atoms hold together at their corners too.
inline constexpr std::array<Cell, 8> eight_ways{{{0, -1}, {-1, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {1, 1}, {0, 1}}};

/// The connected components of a bitmap, the largest first.
std::vector<Piece> pieces_of(const Bitmap& bitmap);

/// A bitmap and all that follows from it. It never changes, so clones share it.
struct Shape {
    /// The bitmap has at least one atom.
    Shape(Bitmap atoms, const Materials& materials);

    Bitmap bitmap;
    /// From the bitmap's corner.
    Vec2 centre_of_mass;
    /// A cell of water weighs 1.
    float mass = 0;
    float inertia = 0;
    /// Convex, from the centre of mass. Together they cover it to within a cell, and leave its holes open.
    std::vector<std::array<Vec2, 4>> quads;
    Hash hash = 0;
};

} // namespace tickyard::sand
