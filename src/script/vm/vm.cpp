#include "script/vm/vm_state.h"

namespace tickyard::script {
namespace {

/// Once a quarter of a table has been written, it is quicker to rewrite it whole.
constexpr std::size_t most_writes_a_page = 8;

bool has_logged_writes(const ::Table* table) {
    return table->extra != nullptr && !static_cast<const TableExtra*>(table->extra)->written.empty();
}

void note_object(lua_State* lua, GCObject* object) {
    VmState& vm = state_of(lua);
    if (vm.syncing || (object->watch & LUAI_CLEAN) == 0) {
        return;
    }
    object->watch &= ~LUAI_CLEAN;
    if (object->tt != LUA_VTABLE || !has_logged_writes(gco2t(object))) {
        vm.written.push_back(object->id);
    }
    // A coroutine writes its own variables with no barrier.
    for (UpVal* open = object->tt == LUA_VTHREAD ? gco2th(object)->openupval : nullptr; open != nullptr;
         open = open->u.open.next) {
        note_object(lua, obj2gco(open));
    }
}

void log_write(VmState& vm, ::Table* table, const TValue& key) {
    TableExtra& extra = extra_of(vm, table);
    if (extra.written.empty()) {
        extra.most_written = head_of(vm.heap[table->id]).pages * most_writes_a_page;
        vm.written.push_back(table->id);
    }
    extra.written.push_back(key);
    vm.pin(&key);
    if (extra.written.size() > extra.most_written) {
        table->watch &= ~LUAI_CLEAN;
    }
}

void note_store(lua_State* lua, ::Table* table, const TValue* slot, const TValue* value) {
    if ((table->watch & LUAI_PAGED) == 0) {
        note_object(lua, obj2gco(table));
    }
    const bool logs = (table->watch & LUAI_CLEAN) != 0 && !state_of(lua).syncing;
    const bool reindexes = (table->watch & LUAI_INDEXED) != 0 && isempty(slot) != ttisnil(value);
    if (!logs && !reindexes) {
        return;
    }
    TValue key;
    if (!std::less()(slot, table->array) && std::less()(slot, table->array + luaH_realasize(table))) {
        setivalue(&key, slot - table->array + 1);
    } else {
        getnodekey(lua, &key, reinterpret_cast<const Node*>(slot));
        if (reindexes) {
            update_index(table, key, !ttisnil(value));
        }
    }
    if (logs) {
        log_write(state_of(lua), table, key);
    }
}

void note_resize(lua_State* lua, ::Table* table) {
    note_object(lua, obj2gco(table));
    drop_index(table);
}

void give_id(lua_State* lua, GCObject* object) {
    try {
        object->id = state_of(lua).heap.take_refs();
    } catch (const Error& error) {
        stop(lua, error);
    }
}

constexpr LuaHooks hooks{note_object,   note_store,       note_resize, free_extra,    give_id,
                         next_in_order, note_instruction, refuel,      pay_for_string};

const TValue* value_at(lua_State* lua, int index) {
    return s2v(lua->ci->func.p + lua_absindex(lua, index));
}

/// A table that the registry keeps for good.
::Table* new_anchored_table(lua_State* lua) {
    lua_newtable(lua);
    ::Table* table = hvalue(value_at(lua, -1));
    lua_rawsetp(lua, LUA_REGISTRYINDEX, table);
    return table;
}

const Native& add_native(VmState& vm, Native native) {
    const Native& added = vm.natives.emplace_back(std::move(native));
    const bool is_new = vm.natives_by_name.emplace(added.name, &added).second;
    TICKYARD_ASSERT(is_new && added.name.size() <= longest_inline_text);
    if (ttislcf(&added.value)) {
        vm.natives_by_function.emplace(fvalue(&added.value), &added);
    }
    return added;
}

} // namespace

void set_entry(lua_State* lua, ::Table* table, const TValue* key, TValue value) {
    luaH_set(lua, table, key, &value);
    luaC_barrierback(lua, obj2gco(table), &value);
}

void VmState::set_object(Ref ref, GCObject* object) const {
    TValue key;
    setivalue(&key, ref);
    set_entry(lua, objects, &key, object != nullptr ? value_of(lua, object) : TValue{});
}

void VmState::pin(const TValue* value) {
    if (iscollectable(value)) {
        TValue key;
        setivalue(&key, ++pin_count);
        set_entry(lua, pins, &key, *value);
    }
}

void VmState::end_turn() {
    for (TValue key; pin_count > 0; --pin_count) {
        setivalue(&key, pin_count);
        set_entry(lua, pins, &key, {});
    }
    for (const Ref ref : new_chunks) {
        if (object(ref) == nullptr) {
            chunks.erase(ref);
        }
    }
    new_chunks.clear();
    written.clear();
}

void sync(VmState& vm, FunctionRef<void()> work) {
    TICKYARD_ASSERT(!vm.syncing);
    std::exception_ptr thrown;
    const auto guarded = [&] {
        try {
            work();
        } catch (const std::exception&) {
            thrown = std::current_exception();
        }
    };
    lua_State* lua = vm.lua;
    const long long fuel = std::exchange(G(lua)->fuel, std::numeric_limits<long long>::max() / 2);
    const lu_byte collecting = std::exchange(G(lua)->gcstp, GCSTPUSR);
    const l_mem threshold = G(lua)->totalbytes;
    vm.syncing = true;
    const std::ptrdiff_t top = savestack(lua, lua->top.p);
    FunctionRef<void()> call = guarded;
    const int status = luaD_pcall(
        lua, [](lua_State* /*lua*/, void* function) { (*static_cast<FunctionRef<void()>*>(function))(); }, &call, top,
        0);
    lua->top.p = restorestack(lua, top);
    vm.syncing = false;
    G(lua)->gcstp = collecting;
    // A stopped collector forgives its debt.
    luaE_setdebt(G(lua), static_cast<l_mem>(gettotalbytes(G(lua))) - threshold);
    G(lua)->fuel = fuel;
    vm.broken = vm.broken || thrown || status != LUA_OK;
    if (thrown) {
        std::rethrow_exception(thrown);
    }
    if (status != LUA_OK) {
        throw vm.budget.stopped.value_or(too_much_memory());
    }
}

Vm::Vm(Embedder* embedder) : state_(std::make_unique<VmState>()) {
    VmState& vm = *state_;
    vm.embedder = embedder;
    vm.lua = lua_newstate(allocate, &vm);
    if (vm.lua == nullptr) {
        throw std::bad_alloc();
    }
    vm.lua->watch = vm.lua->recorded = 0;
    G(vm.lua)->hooks = &hooks;
#ifdef TICKYARD_FUZZING
    // Lua's collector is then always part of the way through, which is when a missing barrier shows.
    lua_gc(vm.lua, LUA_GCINC, 110, 0, 8);
#endif
    set_budget(std::numeric_limits<std::int64_t>::max() / 2);
    for (::Table** table : {&vm.objects, &vm.texts, &vm.pins, &vm.anchors, &vm.root}) {
        *table = new_anchored_table(vm.lua);
    }
    vm.root->id = vm.heap.take_refs();
    push_root(vm.lua);
    lua_pushglobaltable(vm.lua);
    lua_setfield(vm.lua, -2, "globals");
    lua_pushthread(vm.lua);
    name_native("the main coroutine");
    lua_settop(vm.lua, 0);
}

Vm::~Vm() {
    lua_close(state_->lua);
}

lua_State* Vm::lua() const {
    return state_->lua;
}

void Vm::name_native(std::string name) {
    VmState& vm = *state_;
    const TValue value = add_native(vm, {std::move(name), *value_at(vm.lua, -1)}).value;
    if (iscollectable(&value) && gcvalue(&value)->recorded == unrecorded) {
        gcvalue(&value)->recorded = native;
        gcvalue(&value)->id = static_cast<Ref>(vm.natives.size());
        set_entry(vm.lua, vm.anchors, &value, value);
    }
    lua_pop(vm.lua, 1);
}

void Vm::name_closures(std::string name, lua_CFunction function, std::vector<int> upvalue_types) {
    TValue value;
    setfvalue(&value, function);
    add_native(*state_, {std::move(name), value, std::move(upvalue_types)});
}

void Vm::restore(const Heap& heap, const FileCodes& files) {
    sync(*state_, [&] { script::restore(*state_, heap, files); });
}

Heap Vm::commit() {
    sync(*state_, [&] { state_->heap = script::commit(*state_); });
    return state_->heap;
}

std::span<const Ref> Vm::written() const {
    return state_->written;
}

void push_root(lua_State* lua) {
    sethvalue2s(lua, lua->top.p++, state_of(lua).root);
}

int load_chunk(lua_State* lua, std::string_view name, std::string_view text, std::string_view key) {
    VmState& vm = state_of(lua);
    LoadedChunk chunk = compile_in(lua, name, text);
    if (!chunk.code) {
        return LUA_ERRSYNTAX;
    }
    const TValue main = value_of(lua, obj2gco(chunk.functions.front()));
    vm.pin(&main);
    give_id(lua, gcvalue(&main));
    const Ref ref = gcvalue(&main)->id;
    for (Proto* function : chunk.functions) {
        function->id = ref;
    }
    chunk.is_file = !key.empty();
    chunk.key = key;
    vm.chunks[ref] = std::move(chunk);
    vm.new_chunks.push_back(ref);
    return LUA_OK;
}

const Code* old_code_of(lua_State* lua, const lua_Debug& call) {
    const std::map<Ref, LoadedChunk>& chunks = state_of(lua).chunks;
    const auto found = isLua(call.i_ci) ? chunks.find(ci_func(call.i_ci)->p->id) : chunks.end();
    return found != chunks.end() && found->second.is_file && found->second.key.empty() ? found->second.code.get()
                                                                                       : nullptr;
}

std::uint32_t identity_of(lua_State* lua, int index) {
    const TValue* value = value_at(lua, index);
    if (iscollectable(value) && gcvalue(value)->id == 0) {
        give_id(lua, gcvalue(value));
    }
    const Item item = key_item(state_of(lua), value);
    return item.type == Item::Type::object ? item.ref() : static_cast<std::uint32_t>(hash_bytes(item.text)) | ref_limit;
}

Ref ref_of(lua_State* lua, int index) {
    const TValue* value = value_at(lua, index);
    return iscollectable(value) && gcvalue(value)->recorded == recorded ? gcvalue(value)->id : 0;
}

void note_write(lua_State* lua, int index) {
    note_object(lua, gcvalue(value_at(lua, index)));
}

bool join_upvalue(lua_State* lua, int function, int upvalue, Ref ref) {
    GCObject* found = state_of(lua).object(ref);
    if (found == nullptr || found->tt != LUA_VUPVAL) {
        return false;
    }
    LClosure* closure = clLvalue(value_at(lua, function));
    TICKYARD_ASSERT(closure->recorded == unrecorded && upvalue >= 1 && upvalue <= closure->nupvalues);
    closure->upvals[upvalue - 1] = gco2upv(found);
    luaC_objbarrier(lua, closure, found);
    return true;
}

void request_collection(lua_State* lua) {
    state_of(lua).heap.counters.gc_credit = -4 * most_weight;
}

std::int64_t recorded_bytes(lua_State* lua) {
    return state_of(lua).heap.bytes();
}

} // namespace tickyard::script
