#include "script/frames.h"

#include <algorithm>

#include <lopcodes.h>

namespace tickyard::script {
namespace {

Instruction instruction_at(const FunctionCode& code, int pc) {
    return code.instructions[static_cast<std::size_t>(pc)];
}

const Item& slot_at(const ThreadRecord& thread, int slot) {
    return thread.stack[static_cast<std::size_t>(slot)];
}

void require_frame(bool condition) {
    require_valid(condition, "a coroutine's frames do not fit its code");
}

/// Fills in what a Lua function's instruction asked of the call that it is waiting for.
void expect_of_lua(const Frame& caller, const FunctionCode& code, Call& call) {
    const Instruction instruction = instruction_at(code, caller.pc);
    const int a = caller.slot + 1 + GETARG_A(instruction);
    const int top = caller.slot + 1 + code.registers;
    const auto expect = [&](int origin, int results) {
        require_frame(call.origin == origin);
        call.results = results;
    };
    switch (GET_OPCODE(instruction)) {
    case OP_CALL:
        call.fresh = false;
        return expect(a, GETARG_C(instruction) - 1);
    case OP_TAILCALL:
        // A Lua function would have taken this frame's place.
        require_frame(call.of != Call::Of::lua);
        return expect(a, -1);
    case OP_TFORCALL:
        return expect(a + 4, GETARG_C(instruction));
    case OP_CONCAT:
        return expect(std::clamp(call.origin, a + 2, a + GETARG_B(instruction)), 1);
    case OP_RETURN:
        require_frame(TESTARG_k(instruction) &&
                      (GETARG_B(instruction) == 0 || caller.returning == GETARG_B(instruction) - 1));
        return expect(std::max(top, a + caller.returning), 0);
    case OP_CLOSE:
        // It is called above the variable and a nil.
        return expect(std::max(std::min(call.origin, top + 1), a + 2), 0);
    // The rest are waiting for a metamethod.
    case OP_SETTABUP:
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD:
        return expect(top, 0);
    default: {
        constexpr std::array with_result{OP_GETTABUP, OP_GETTABLE, OP_GETI, OP_GETFIELD, OP_SELF, OP_MMBIN,
                                         OP_MMBINI,   OP_MMBINK,   OP_UNM,  OP_BNOT,     OP_LEN,  OP_EQ,
                                         OP_LT,       OP_LE,       OP_LTI,  OP_LEI,      OP_GTI,  OP_GEI};
        require_frame(std::ranges::count(with_result, GET_OPCODE(instruction)) > 0);
        return expect(top, 1);
    }
    }
}

/// The slot in which `pcall` or `xpcall` has the function that it protects.
int protected_slot(const Frame& frame, Call::Of of) {
    return frame.slot + (of == Call::Of::pcall ? 2 : 4);
}

void expect_of_c(const Frame& caller, Call::Of of, Call& call) {
    if (of == Call::Of::pairs) {
        require_frame(call.origin >= caller.slot + 2 && caller.error == 0);
        call.results = 3;
    } else if (caller.error != 0) {
        // It is calling a `__close`, above the variable and the error.
        require_frame(call.origin >= protected_slot(caller, of) + 2 && caller.error > LUA_YIELD &&
                      caller.error <= LUA_ERRERR);
        call.results = 0;
    } else {
        require_frame(call.origin == protected_slot(caller, of));
    }
}

Call::Of c_call_of(const Item& function) {
    const std::string_view name = function.type == Item::Type::native ? function.text : "";
    require_frame(name == "pcall" || name == "xpcall" || name == "pairs");
    return name == "pairs" ? Call::Of::pairs : (name == "pcall" ? Call::Of::pcall : Call::Of::xpcall);
}

/// Checks the registers of one Lua frame.
class RegisterCheck {
public:
    RegisterCheck(const ThreadRecord& thread, const Heap& heap, const Frame& frame, const Code& chunk,
                  const FunctionCode& code, int end)
        : thread_(thread), heap_(heap), frame_(frame), chunk_(chunk), code_(code), end_(end),
          locals_(code.locals_at(frame.pc)) {}

    /// The instructions that are yet to come and that take a register's type for granted.
    void check_types() const {
        std::array<bool, MAXARG_A + 1> made_anew{};
        for (int pc = frame_.pc + 1; pc < std::ssize(code_.instructions); ++pc) {
            const Instruction instruction = instruction_at(code_, pc);
            const int a = GETARG_A(instruction);
            if (GET_OPCODE(instruction) == OP_NEWTABLE) {
                made_anew.at(static_cast<std::size_t>(a)) = true;
            } else if (GET_OPCODE(instruction) == OP_SETLIST && !made_anew.at(static_cast<std::size_t>(a))) {
                require_frame(heap_.kind(in_register(a).ref()) == Kind::table);
            } else if (GET_OPCODE(instruction) == OP_FORLOOP && pc - GETARG_Bx(instruction) < frame_.pc) {
                const Item::Type type = in_register(a).type;
                require_frame((type == Item::Type::integer || type == Item::Type::real) &&
                              in_register(a + 1).type == type && in_register(a + 2).type == type);
            }
        }
    }

    /// Only a variable that the compiler knew to be shared has its upvalue closed when its scope ends.
    bool may_be_shared(int index) const {
        const Instruction now = instruction_at(code_, frame_.pc);
        const OpCode operation = GET_OPCODE(now);
        if (operation == OP_RETURN || operation == OP_TAILCALL || (operation == OP_CLOSE && index >= GETARG_A(now))) {
            return false;
        }
        // A local function comes into scope just after it is made.
        return any_in_scope(index, -1, [&](Instruction instruction) {
            return GET_OPCODE(instruction) == OP_CLOSURE &&
                   std::ranges::count(child_made_by(instruction).upvalues, index, &Upvalue::in_register) > 0;
        });
    }

    bool may_need_closing(int index) const {
        const Instruction now = instruction_at(code_, frame_.pc);
        if (GET_OPCODE(now) == OP_RETURN || (GET_OPCODE(now) == OP_CLOSE && index >= GETARG_A(now))) {
            return index >= 0 && index < code_.registers;
        }
        return any_in_scope(index, 0, [&](Instruction instruction) {
            return (GET_OPCODE(instruction) == OP_TBC && GETARG_A(instruction) == index) ||
                   (GET_OPCODE(instruction) == OP_TFORPREP && GETARG_A(instruction) + 3 == index);
        });
    }

private:
    const Item& in_register(int index) const {
        require_frame(frame_.slot + 1 + index < end_);
        return slot_at(thread_, frame_.slot + 1 + index);
    }

    const FunctionCode& child_made_by(Instruction closure) const {
        return chunk_.functions[static_cast<std::size_t>(code_.children[static_cast<std::size_t>(GETARG_Bx(closure))])];
    }

    /// Looks at the instructions in the scope of a register's variable, from `lead` before it if that is a closure.
    bool any_in_scope(int index, int lead, const auto& test) const {
        if (index < 0 || index >= std::ssize(locals_)) {
            return false;
        }
        const LocalVariable& local = *locals_[static_cast<std::size_t>(index)];
        const auto first = code_.instructions.begin();
        return std::any_of(first + std::max(local.start + lead, 0), first + local.end, test);
    }

    const ThreadRecord& thread_;
    const Heap& heap_;
    const Frame& frame_;
    const Code& chunk_;
    const FunctionCode& code_;
    /// The first slot of the next frame.
    int end_;
    std::vector<const LocalVariable*> locals_;
};

} // namespace

std::vector<Call> calls_of(const ThreadRecord& thread, FunctionRef<const FunctionCode*(const Item&)> code_of) {
    std::vector<Call> calls;
    for (const Frame& frame : thread.frames) {
        require_frame(frame.slot < std::ssize(thread.stack));
        const Item& function = slot_at(thread, frame.slot);
        Call call{.code = code_of(function), .origin = frame.slot};
        if (&frame == &thread.frames.back()) {
            require_frame(function.type == Item::Type::native && frame.error == 0);
            call.of = Call::Of::yield;
        } else if (call.code == nullptr) {
            call.of = c_call_of(function);
        } else {
            require_frame(frame.pc < std::ssize(call.code->instructions) && frame.error == 0);
            call.origin -= call.code->has_varargs ? frame.varargs + call.code->parameters + 1 : 0;
        }
        if (calls.empty()) {
            require_frame(call.origin == 1);
        } else if (const Frame& caller = thread.frames[calls.size() - 1]; calls.back().of == Call::Of::lua) {
            expect_of_lua(caller, *calls.back().code, call);
        } else {
            expect_of_c(caller, calls.back().of, call);
        }
        calls.push_back(call);
    }
    return calls;
}

std::vector<bool> slots_in_use(const ThreadRecord& thread, std::span<const Call> calls) {
    std::vector<bool> used(thread.stack.size(), true);
    const auto unuse = [&](int from, int to) {
        std::fill(used.begin() + std::min(from, to), used.begin() + to, false);
    };
    for (std::size_t level = 0; level + 1 < calls.size(); ++level) {
        const Frame& frame = thread.frames[level];
        const int end = calls[level + 1].origin;
        if (calls[level].of != Call::Of::lua) {
            unuse(frame.error != 0 ? protected_slot(frame, calls[level].of) : end, end - 1);
            continue;
        }
        const Instruction instruction = instruction_at(*calls[level].code, frame.pc);
        const OpCode operation = GET_OPCODE(instruction);
        const int a = frame.slot + 1 + GETARG_A(instruction);
        if (operation == OP_CLOSE || operation == OP_RETURN) {
            unuse(a + frame.returning, end);
        } else if (operation == OP_SELF) {
            unuse(a, a + 1);
            unuse(a + 2, end);
        } else if (operation != OP_CALL && operation != OP_TAILCALL && operation != OP_TFORCALL &&
                   operation != OP_CONCAT) {
            unuse(frame.slot + 1 + calls[level].code->registers_in_use[static_cast<std::size_t>(frame.pc)], end);
        }
    }
    for (const int slot : thread.closing) {
        used[static_cast<std::size_t>(slot)] = true;
    }
    return used;
}

void check_thread(const ThreadRecord& thread, const Heap& heap, CodeFinder& codes) {
    const int size = static_cast<int>(std::min<std::size_t>(thread.stack.size(), LUAI_MAXSTACK));
    const bool failed = thread.status > LUA_YIELD;
    require_frame(size >= (failed ? 2 : 1) && size < LUAI_MAXSTACK && thread.status <= LUA_ERRERR &&
                  thread.frames.empty() == (thread.status != LUA_YIELD) && (thread.status != LUA_OK || size <= 2));
    require_frame(std::ranges::adjacent_find(thread.closing, std::greater_equal<>()) == thread.closing.end());

    const std::vector<Call> calls = calls_of(thread, [&](const Item& function) {
        return heap.kind(function.ref()) == Kind::closure ? &codes.of_closure(read_closure(heap[function.ref()]))
                                                          : nullptr;
    });
    // Each shared or to-be-closed slot must be vouched for by its frame.
    const auto is_shared = [&](const Item& item) { return heap.kind(item.ref()) == Kind::upvalue; };
    auto unexplained = std::ranges::count_if(thread.stack, is_shared) + std::ssize(thread.closing);
    const auto explain_closing = [&](int from, int to, const auto& allowed) {
        unexplained -= std::count_if(std::ranges::lower_bound(thread.closing, std::min(from, to)),
                                     std::ranges::lower_bound(thread.closing, to), allowed);
    };
    explain_closing(1, failed ? size - 1 : 1, [](int /*slot*/) { return true; });
    for (std::size_t level = 0; level + 1 < calls.size(); ++level) {
        const Frame& frame = thread.frames[level];
        const int end = calls[level + 1].origin;
        if (calls[level].of != Call::Of::lua) {
            explain_closing(protected_slot(frame, calls[level].of), end - 2, [&](int) { return frame.error != 0; });
            continue;
        }
        const Code& chunk = codes.of_chunk(read_closure(heap[slot_at(thread, frame.slot).ref()]).chunk);
        const RegisterCheck registers(thread, heap, frame, chunk, *calls[level].code, end);
        registers.check_types();
        const int base = frame.slot + 1;
        for (int slot = base; slot < end; ++slot) {
            unexplained -= is_shared(slot_at(thread, slot)) && registers.may_be_shared(slot - base) ? 1 : 0;
        }
        explain_closing(base, end, [&](int slot) { return registers.may_need_closing(slot - base); });
    }
    require_frame(unexplained == 0);
}

} // namespace tickyard::script
