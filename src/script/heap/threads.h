// A coroutine that is not running, as a record.
#pragma once

#include "script/heap/heap.h"

namespace tickyard::script {

/// One call on a coroutine's stack. Whatever else Lua keeps for it follows from the code: see script/frames.h.
struct Frame {
    /// Where the function is on the stack.
    int slot = 0;
    /// In a Lua function: the instruction that it is in the middle of, how many extra arguments it was given, and how
    /// many values it is returning if that instruction is a return.
    int pc = 0;
    int varargs = 0;
    int returning = 0;
    /// It was reached by a tail call.
    bool tail = false;
    /// It is finding `a <= b` as `not (b < a)`.
    bool negates = false;
    /// In a `pcall` that is closing variables after an error: Lua's number for that error.
    int error = 0;
};

struct ThreadRecord {
    /// As `lua_status` gives it. Only one that has yielded has frames. One that failed keeps just its variables that
    /// are yet to be closed, and then its error.
    int status = 0;
    std::vector<Frame> frames;
    /// The slots of its to-be-closed variables, in order.
    std::vector<int> closing;
    /// A register that is not in use is nil. One that a closure shares holds that upvalue.
    std::vector<Item> stack;
};

ThreadRecord read_thread(std::string_view record);
void write_thread(HeapWriter& writer, Ref ref, const ThreadRecord& thread);

} // namespace tickyard::script
