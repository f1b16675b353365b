// The passes that visit whole rows of cells, with SIMD. A lane is one column, and every branch of the scalar rules in
// atom.h becomes a mask, so each instruction set gives the same bits.
//
// `fall` only swaps atoms within a column, so it conserves them and strips can fall in parallel. It writes only to
// chunks that its strip owns alone. It needs no bounds checks, because the last `fastest_fall` rows of a strip are
// wall. `find_candidates` only reads, and may report too many cells but never too few.
#pragma once

#include "sand/atoms/atoms.h"
#include "sand/atoms/materials.h"

namespace tickyard::sand {

/// Lets each column of a strip fall and sort itself by density, from the bottom up, so that a column falls as one.
/// It starts from the rows that are dirty in `before`, and marks those that it changes as dirty.
void fall(Strip& strip, int left, std::span<const Rows> before, Noise noise);

/// The cells of one row of a chunk that need a closer look, the lowest bit for the leftmost.
struct Candidates {
    /// Every atom that can move sideways, and some that cannot.
    std::uint64_t may_slide = 0;
    /// Every atom that is the `a` of a reaction, and all gases.
    std::uint64_t reactive = 0;
};

/// Fills in `found` for some rows of a chunk, and returns those that have any. `below` is the chunk under it.
Rows find_candidates(const Chunk& chunk, const Chunk& below, Rows rows, const CodeSet& reactive,
                     std::span<Candidates, chunk_side> found);

/// Which cells of one row of a chunk pass each of the tests in atom.h.
struct RowKinds {
    Columns air = 0;
    Columns liquid = 0;
    Columns powder = 0;
    Columns fixed = 0;
    Columns ground = 0;
    Columns in_body = 0;

    /// Ground that is no part of a rigid body.
    Columns terrain() const { return ground & ~in_body; }
};

/// `start` is the leftmost cell of the row. Outside the world there is wall.
RowKinds kinds_in_row(const Atoms& atoms, Cell start);

} // namespace tickyard::sand
