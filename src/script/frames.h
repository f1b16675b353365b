// What a suspended coroutine's code says about its stack.
//
// Lua trusts its own frames: it takes a loop's counter for a number, and a table under construction for a table. A save
// can claim anything, so a record keeps only what cannot be worked out, and that is checked against the code.
#pragma once

#include "script/code.h"
#include "script/heap/threads.h"

namespace tickyard::script {

/// A frame, and what follows for it from the frames below.
struct Call {
    enum class Of : std::uint8_t { lua, pcall, xpcall, pairs, yield };

    Of of = Of::lua;
    /// Null unless it is a Lua function.
    const FunctionCode* code = nullptr;
    /// The slot that it was called in. A function with varargs has since moved up.
    int origin = 0;
    /// How many results its caller wants, or -1 for all.
    int results = -1;
    /// Whether its caller is anything but the instruction that calls a Lua function.
    bool fresh = true;
};

/// One for each frame. Throws an Error if a frame is not where its caller would have put it.
std::vector<Call> calls_of(const ThreadRecord& thread, FunctionRef<const FunctionCode*(const Item&)> code_of);

/// Which slots are in use. The others hold what earlier calls left there, which differs from machine to machine. Of the
/// stack, only the C functions that have frames need be filled in.
std::vector<bool> slots_in_use(const ThreadRecord& thread, std::span<const Call> calls);

/// Throws an Error unless Lua could safely go on with it.
void check_thread(const ThreadRecord& thread, const Heap& heap, CodeFinder& codes);

} // namespace tickyard::script
