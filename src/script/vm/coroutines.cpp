// A coroutine's stack and frames, to a record and back.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

/// Lua links a stack's to-be-closed variables by 16-bit distances, with a blank link for each so many slots.
constexpr int longest_link = std::numeric_limits<unsigned short>::max();

int slot_of(const lua_State* thread, StkId place) {
    return static_cast<int>(place - thread->stack.p);
}

const FunctionCode* code_of(const VmState& vm, const TValue* function) {
    if (!ttisLclosure(function)) {
        return nullptr;
    }
    const Proto* proto = getproto(function);
    return &vm.chunks.at(proto->id).code->functions[static_cast<std::size_t>(proto->number)];
}

Frame frame_of(const lua_State* thread, const CallInfo* call) {
    Frame frame{slot_of(thread, call->func.p)};
    if (!isLua(call)) {
        frame.error = getcistrecst(call);
        return frame;
    }
    const Proto* function = ci_func(call)->p;
    frame.pc = pcRel(call->u.l.savedpc, function);
    frame.varargs = function->is_vararg != 0 ? call->u.l.nextraargs : 0;
    frame.returning = GET_OPCODE(function->code[frame.pc]) == OP_RETURN ? call->u2.nres : 0;
    frame.tail = (call->callstatus & CIST_TAIL) != 0;
    frame.negates = (call->callstatus & CIST_LEQ) != 0;
    return frame;
}

std::vector<int> slots_to_close(const lua_State* thread) {
    std::vector<int> slots;
    for (StkId link = thread->tbclist.p; link > thread->stack.p;) {
        if (link->tbclist.delta != 0) {
            slots.push_back(slot_of(thread, link));
        }
        link -= link->tbclist.delta != 0 ? link->tbclist.delta : longest_link;
    }
    std::ranges::reverse(slots);
    return slots;
}

void mark_to_close(lua_State* thread, StkId slot) {
    for (; slot - thread->tbclist.p > longest_link; thread->tbclist.p->tbclist.delta = 0) {
        thread->tbclist.p += longest_link;
    }
    slot->tbclist.delta = static_cast<unsigned short>(slot - thread->tbclist.p);
    thread->tbclist.p = slot;
}

/// Moves its value into the slot. It must be above all that are open already.
void reopen(lua_State* thread, UpVal* upvalue, StkId slot) {
    setobj2s(thread, slot, upvalue->v.p);
    if (upisopen(upvalue)) {
        luaF_unlinkupval(upvalue);
    }
    upvalue->v.p = s2v(slot);
    upvalue->u.open = {thread->openupval, &thread->openupval};
    if (thread->openupval != nullptr) {
        thread->openupval->u.open.previous = &upvalue->u.open.next;
    }
    thread->openupval = upvalue;
    // To Lua's collector an open upvalue is never black, and its coroutine is on a list.
    resetbit(upvalue->marked, BLACKBIT);
    if (!isintwups(thread)) {
        thread->twups = std::exchange(G(thread)->twups, thread);
    }
}

void push_frame(lua_State* thread, const Frame& frame, const Call& call, StkId next) {
    CallInfo* info = thread->ci = thread->ci->next != nullptr ? thread->ci->next : luaE_extendCI(thread);
    info->func.p = thread->stack.p + frame.slot;
    info->nresults = static_cast<short>(call.results);
    if (call.of == Call::Of::lua) {
        info->top.p = info->func.p + 1 + call.code->registers;
        info->u.l.savedpc = ci_func(info)->p->code + frame.pc + 1;
        info->u.l.trap = 0;
        info->u.l.nextraargs = frame.varargs;
        info->u2.nres = frame.returning;
        info->callstatus = static_cast<unsigned short>((call.fresh ? CIST_FRESH : 0) | (frame.tail ? CIST_TAIL : 0) |
                                                       (frame.negates ? CIST_LEQ : 0));
        return;
    }
    info->top.p = next + LUA_MINSTACK;
    info->callstatus = CIST_C;
    info->u.c = {call.of == Call::Of::pairs ? luai_finishpairs : nullptr, 0, 0};
    if (call.of == Call::Of::pcall || call.of == Call::Of::xpcall) {
        // `xpcall` has its function and its handler below what `pcall` has.
        const int below = call.of == Call::Of::xpcall ? 2 : 0;
        info->u.c = {luai_finishpcall, thread->errfunc, below};
        info->u2.funcidx = static_cast<int>(savestack(thread, info->func.p + below + 2));
        info->callstatus |= CIST_YPCALL | CIST_OAH;
        setcistrecst(info, frame.error);
        thread->errfunc = below > 0 ? savestack(thread, info->func.p + 2) : 0;
    }
}

} // namespace

ThreadRecord record_thread(VmState& vm, lua_State* thread, FunctionRef<Item(const TValue*)> record) {
    ThreadRecord made{thread->status, {}, slots_to_close(thread)};
    const auto value_in = [&](int slot) { return s2v(thread->stack.p + slot); };
    if (thread->status > LUA_YIELD) {
        luaF_closeupval(thread, thread->stack.p);
        made.stack.emplace_back();
        for (int& slot : made.closing) {
            made.stack.push_back(record(value_in(std::exchange(slot, static_cast<int>(made.stack.size())))));
        }
        made.stack.push_back(record(s2v(thread->top.p - 1)));
        return made;
    }

    made.stack.resize(static_cast<std::size_t>(slot_of(thread, thread->top.p)));
    for (const CallInfo* call = &thread->base_ci; call != thread->ci;) {
        call = call->next;
        made.frames.push_back(frame_of(thread, call));
        made.stack[static_cast<std::size_t>(made.frames.back().slot)] = record(s2v(call->func.p));
    }
    const std::vector<Call> calls = calls_of(made, [&](const Item& function) {
        return code_of(vm, value_in(static_cast<int>(&function - made.stack.data())));
    });
    std::vector<bool> used = slots_in_use(made, calls);
    for (UpVal* open = thread->openupval; open != nullptr; open = open->u.open.next) {
        const auto slot = static_cast<std::size_t>(slot_of(thread, uplevel(open)));
        const TValue upvalue = value_of(thread, obj2gco(open));
        made.stack[slot] = record(&upvalue);
        used[slot] = false;
    }
    for (std::size_t slot = 1; slot < used.size(); ++slot) {
        if (used[slot]) {
            made.stack[slot] = record(value_in(static_cast<int>(slot)));
        }
    }
    return made;
}

void fill_thread(VmState& vm, lua_State* thread, const ThreadRecord& record,
                 FunctionRef<TValue(const Item&)> value_for) {
    TICKYARD_ASSERT(thread->openupval == nullptr);
    const std::vector<Call> calls = calls_of(record, [&](const Item& function) {
        const TValue value = value_for(function);
        return code_of(vm, &value);
    });
    thread->ci = &thread->base_ci;
    thread->tbclist.p = thread->top.p = thread->stack.p;
    thread->errfunc = 0;
    thread->status = static_cast<lu_byte>(record.status);

    int size = static_cast<int>(record.stack.size()) + LUA_MINSTACK;
    for (std::size_t level = 0; level < calls.size(); ++level) {
        size = std::max(size, record.frames[level].slot + 2 + (calls[level].code ? calls[level].code->registers : 0));
    }
    require_valid(size <= LUAI_MAXSTACK, "a coroutine's stack is too deep");
    // A stack that is beyond the most is one that has overflowed, and would not report that again.
    if (stacksize(thread) < size || stacksize(thread) > LUAI_MAXSTACK) {
        require_valid(luaD_reallocstack(thread, size, 0) != 0, "a coroutine's stack is too deep");
    }

    for (const Item& item : record.stack) {
        const TValue value = value_for(item);
        if (ttype(&value) == LUA_TUPVAL) {
            reopen(thread, gco2upv(gcvalue(&value)), thread->top.p++);
        } else {
            setobj2s(thread, thread->top.p++, &value);
        }
    }
    for (const int slot : record.closing) {
        mark_to_close(thread, thread->stack.p + slot);
    }
    thread->base_ci.top.p = thread->stack.p + (calls.empty() ? std::ssize(record.stack) : 1) + LUA_MINSTACK;
    for (std::size_t level = 0; level < calls.size(); ++level) {
        push_frame(thread, record.frames[level], calls[level],
                   level + 1 < calls.size() ? thread->stack.p + calls[level + 1].origin : thread->top.p);
    }
}

} // namespace tickyard::script
