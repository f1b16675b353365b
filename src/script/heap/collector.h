// Garbage collection of records: mark and sweep, with Lua's rules for weak tables.
//
// Lua's own collector runs when a machine's memory says so, and must therefore have no effect that a script can see.
// This one runs when the heap's `gc_credit` is spent, which is part of the state. The credit is half of what survived,
// so over time the cost is in proportion to what a game makes.
#pragma once

#include "script/heap/heap.h"

namespace tickyard::script {

inline bool needs_collecting(const Heap& heap) {
    return heap.counters.gc_credit < 0;
}

/// The heap without what the root does not reach. Throws an Error if the rest weighs more than a game may hold.
Heap collected(const Heap& heap);

} // namespace tickyard::script
