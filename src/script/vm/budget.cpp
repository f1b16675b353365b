// The limits on instructions and memory. Both must be met at the same instruction on every machine, so memory is judged
// only when a slice of the instructions runs out, and by fixed weights of what is alive and not by what is allocated.
#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

/// Instructions between two looks at the memory. With more, a script could allocate far beyond the limit in between.
constexpr std::int64_t slice = 4'000'000;
constexpr std::int64_t bytes_an_instruction = 32;

/// Beyond this much real memory Lua is refused, whatever it would weigh.
constexpr std::size_t most_allocated = 6 * static_cast<std::size_t>(most_weight);

constexpr std::string_view too_long = "the script ran past its budget of";

Error out_of_memory() {
    return Error("the system has no more memory for the script", "close other programs, or keep less data");
}

/// As `realloc` does it, but with `new`, which is what the program gives to mimalloc.
void* resized(void* block, std::size_t old_size, std::size_t size) noexcept {
    try {
        void* moved = ::operator new(size);
        if (block != nullptr) {
            std::memcpy(moved, block, std::min(old_size, size));
            ::operator delete(block);
        }
        return moved;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void halt(VmState& vm, lua_State* running, const Error& why) {
    if (!vm.budget.stopped) {
        const Place place = vm.embedder != nullptr && running != nullptr ? vm.embedder->place(running) : Place{};
        vm.budget.stopped.emplace(place, why.what(), why.hint());
    }
    // So far below zero that nothing which is given back can revive it.
    G(vm.lua)->fuel = std::numeric_limits<long long>::min() / 2;
}

/// It is never more than what the object really takes.
std::int64_t weight_of(const GCObject* object) {
    std::int64_t weight = object_weight;
    if (object->tt == LUA_VLNGSTR) {
        weight += std::ssize(view_of(gco2ts(object)));
    } else if (object->tt == LUA_VTHREAD) {
        weight += (gco2th(object)->top.p - gco2th(object)->stack.p) * entry_weight;
    } else if (object->tt == LUA_VTABLE) {
        const ::Table* table = gco2t(object);
        weight += entry_weight * std::ranges::count_if(std::span(table->array, luaH_realasize(table)),
                                                       [](const TValue& value) { return !isempty(&value); });
        weight += entry_weight * std::ranges::count_if(std::span(table->node, allocsizenode(table)),
                                                       [](const Node& node) { return !isempty(gval(&node)); });
    }
    return weight;
}

/// The top of the stack must be where the values that are in use end.
void check_memory(lua_State* lua, double more) {
    const VmState& vm = state_of(lua);
    if (static_cast<double>(vm.budget.bytes) + more <= most_weight) {
        return;
    }
    // As an emergency, which moves no stack.
    luaC_fullgc(lua, 1);
    std::int64_t weight = 0;
    for (const GCObject* object = G(lua)->allgc; object != nullptr; object = object->next) {
        weight += object != obj2gco(vm.pins) ? weight_of(object) : 0;
    }
    if (static_cast<double>(weight) + more > most_weight) {
        stop(lua, too_much_memory());
    }
}

} // namespace

void* allocate(void* vm, void* block, std::size_t old_size, std::size_t size) {
    VmState& self = *static_cast<VmState*>(vm);
    // For a new block, Lua passes its type in place of its old size.
    const std::size_t held = block != nullptr ? old_size : 0;
    if (size == 0) {
        self.budget.bytes -= held;
        ::operator delete(block);
        return nullptr;
    }
    const bool allowed = size <= held || size - held <= most_allocated - self.budget.bytes;
    void* moved = allowed ? resized(block, held, size) : nullptr;
    if (moved != nullptr) {
        self.budget.bytes += size - held;
    } else if (self.lua != nullptr) {
        self.broken = true;
        halt(self, nullptr, allowed ? out_of_memory() : too_much_memory());
    }
    return moved;
}

void stop(lua_State* lua, const Error& why) {
    halt(state_of(lua), lua, why);
    setnilvalue(s2v(lua->top.p++));
    luaD_throw(lua, LUA_ERRRUN);
}

void refuel(lua_State* lua, const Instruction* pc) {
    Budget& budget = state_of(lua).budget;
    if (pc != nullptr) {
        // A loop begins with a statement, so only the locals are in use.
        const Proto* function = ci_func(lua->ci)->p;
        int locals = 0;
        while (luaF_getlocalname(function, locals + 1, static_cast<int>(pc - function->code)) != nullptr) {
            ++locals;
        }
        lua->top.p = lua->ci->func.p + 1 + locals;
        lua->ci->u.l.savedpc = pc + 1;
    }
    if (budget.stopped) {
        stop(lua, *budget.stopped);
    }
    budget.left += std::exchange(G(lua)->fuel, 0);
    if (budget.left < 0) {
        stop(lua, Error(fmt::format("{} {} million instructions", too_long, budget.whole / 1'000'000),
                        "look for a loop that never ends. To wait, return from step, or call Wait() in a Task"));
    }
    check_memory(lua, 0);
    G(lua)->fuel = std::min(budget.left, slice);
    budget.left -= G(lua)->fuel;
}

void pay_for_string(lua_State* lua, std::size_t length) {
    // A short one may come from Lua's cache of C strings, or may not.
    const std::int64_t cost = length > 256 ? static_cast<std::int64_t>(length) / bytes_an_instruction : 0;
    if (cost > slice / 4 && !state_of(lua).syncing) {
        reserve(lua, static_cast<double>(length));
    }
    spend(lua, cost);
}

void spend(lua_State* lua, std::int64_t instructions) {
    G(lua)->fuel -= instructions;
}

void charge(lua_State* lua, std::int64_t instructions) {
    luai_charge(lua, instructions);
}

void reserve(lua_State* lua, double bytes) {
    // Whether a small one is looked at must not depend on how much is really allocated.
    if (bytes > slice) {
        check_memory(lua, bytes);
    }
}

int raise_out_of_memory(lua_State* lua) {
    state_of(lua).broken = true;
    stop(lua, out_of_memory());
}

void Vm::set_budget(std::int64_t instructions) {
    G(state_->lua)->fuel = std::min(instructions, slice);
    state_->budget = {instructions, instructions - G(state_->lua)->fuel, state_->budget.bytes};
}

const std::optional<Error>& Vm::stopped() const {
    return state_->budget.stopped;
}

bool is_limit(const Error& error) {
    const std::string_view text = error.what();
    return text == too_much_memory().what() || text.starts_with(too_long);
}

} // namespace tickyard::script
