// What the files of this folder share. They see Lua's own structures, as only objects/lua/quick_fields.cpp does
// besides.
#pragma once

#include "core/assert.h"
#include "script/frames.h"
#include "script/heap/tables.h"
#include "script/vm/vm.h"

// Lua's headers come last, since they have macros with names such as `cast`.
#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <set>
#include <unordered_map>

#include <lauxlib.h>
#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lopcodes.h>
#include <lstring.h>
#include <ltable.h>
#include <lua_hooks.h>

namespace tickyard::script {

/// The values of an object's `recorded`.
enum RecordState : lu_byte { // NOLINT(performance-enum-size): it is the field's type
    unrecorded = 0,
    /// Its `id` is that of its record.
    recorded = 1,
    /// Its `id` is its place among the natives, from 1.
    native = 2,
};

struct Native {
    std::string name;
    TValue value;
    /// Set only if it stands for the function of C closures.
    std::optional<std::vector<int>> upvalue_types;
};

struct LoadedChunk {
    std::shared_ptr<const Code> code;
    /// By number. Each has the chunk's id as its own.
    std::vector<Proto*> functions;
    bool is_file = false;
    /// Empty unless it is the present version of a file.
    std::string key;
};

/// The count of instructions is handed to Lua a slice at a time, as `fuel`.
struct Budget {
    std::int64_t whole = 0;
    /// What has yet to be handed over.
    std::int64_t left = 0;
    /// What Lua has really allocated. It differs from machine to machine.
    std::size_t bytes = 0;
    std::optional<Error> stopped;
};

struct VmState {
    Embedder* embedder = nullptr;
    lua_State* lua = nullptr;
    Budget budget;
    /// While objects and records are being brought into line, writes are not noted and nothing is charged.
    bool syncing = false;
    /// Memory ran out or a sync failed, so the objects may not be what the records say.
    bool broken = false;

    /// The records that the clean objects equal. Its counters move on as ids are given out.
    Heap heap;
    /// The recorded objects, by id. This also keeps them from Lua's own collector.
    ::Table* objects = nullptr;
    /// The id of each long text's record.
    ::Table* texts = nullptr;
    /// What must outlive the turn although no script may still reach it.
    ::Table* pins = nullptr;
    lua_Integer pin_count = 0;
    /// The natives that Lua could otherwise collect.
    ::Table* anchors = nullptr;
    ::Table* root = nullptr;

    std::vector<Ref> written;
    std::deque<Native> natives;
    std::unordered_map<std::string_view, const Native*> natives_by_name;
    std::unordered_map<lua_CFunction, const Native*> natives_by_function;
    std::map<Ref, LoadedChunk> chunks;
    /// The chunks that have been loaded in this turn.
    std::vector<Ref> new_chunks;
    /// While a chunk is compiled.
    std::map<const Proto*, std::vector<std::uint8_t>> registers_in_use;

    GCObject* object(Ref ref) const {
        const TValue* found = luaH_getint(objects, ref);
        return iscollectable(found) ? gcvalue(found) : nullptr;
    }
    /// Null removes it.
    void set_object(Ref ref, GCObject* object) const;
    void pin(const TValue* value);
    void end_turn();
};

inline VmState& state_of(lua_State* lua) {
    return *static_cast<VmState*>(G(lua)->ud);
}

inline std::string_view view_of(const TString* text) {
    return {getstr(text), tsslen(text)};
}

inline TValue value_of(lua_State* lua, GCObject* object) {
    TValue value;
    setgcovalue(lua, &value, object);
    static_cast<void>(lua);
    return value;
}

/// Sets a table's entry with no metamethod.
void set_entry(lua_State* lua, ::Table* table, const TValue* key, TValue value);

/// Runs work that Lua's errors and ours may both interrupt, with the collector stopped. It throws either as an Error.
void sync(VmState& vm, FunctionRef<void()> work);

// key_order.cpp

/// A key as records have it. An object's id need not be of a record yet.
Item key_item(const VmState& vm, const TValue* key);

struct KeyLess {
    const VmState* vm;

    bool operator()(const TValue& a, const TValue& b) const;
};

/// What a table's `extra` points to.
struct TableExtra {
    using Index = std::set<TValue, KeyLess>;

    explicit TableExtra(const VmState& vm) : index(KeyLess{&vm}), cursor(index.end()) {}

    /// With LUAI_INDEXED: the keys of its hash part, and the one that `next` gave last.
    Index index;
    Index::const_iterator cursor;
    /// With LUAI_PAGED: the keys that have been written, for as long as it is still marked clean.
    std::vector<TValue> written;
    std::size_t most_written = 0;
};

TableExtra& extra_of(const VmState& vm, ::Table* table);
void free_extra(::Table* table);
void drop_index(::Table* table);
void update_index(::Table* table, const TValue& key, bool present);
int next_in_order(lua_State* lua, ::Table* table, StkId key);

// budget.cpp

void* allocate(void* vm, void* block, std::size_t old_size, std::size_t size);
void refuel(lua_State* lua, const Instruction* pc);
void pay_for_string(lua_State* lua, std::size_t length);
[[noreturn]] void stop(lua_State* lua, const Error& why);

// compiler.cpp

void note_instruction(lua_State* lua, Proto* function, int pc, int registers);

/// Leaves the function or the message on the stack. It has no code if that was a message.
LoadedChunk compile_in(lua_State* lua, std::string_view name, std::string_view text);

// coroutines.cpp

/// `record` gives the item of a value, or of an upvalue, and sees that it is recorded.
ThreadRecord record_thread(VmState& vm, lua_State* thread, FunctionRef<Item(const TValue*)> record);

/// Its upvalues must have been closed, and the objects that it refers to filled in.
void fill_thread(VmState& vm, lua_State* thread, const ThreadRecord& record,
                 FunctionRef<TValue(const Item&)> value_for);

// commit.cpp and restore.cpp

Heap commit(VmState& vm);
void restore(VmState& vm, const Heap& heap, const FileCodes& files);

} // namespace tickyard::script
