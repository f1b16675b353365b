// A Lua state that can be brought to any heap, and that gives the heap back with what has run since. It works like a
// generational collector's write barrier and remembered set.
//
// Each object that is in the heap carries its id and a "clean" mark. Our patches to Lua report the first write to a
// clean object, so `commit` rewrites only the records of those, and records a new object only if one of them reaches
// it: temporaries cost nothing. `restore` rewrites only the objects whose records differ. Both rely on one invariant: a
// recorded object is found under its own id, and either equals its record or is listed as written.
//
// The state is a cache, so nothing that a script can see may depend on its history. Ids are therefore given out in an
// order that the script alone decides, and neither `next`, `#` nor the budget looks at how a table is laid out.
#pragma once

#include "script/code.h"

#include <optional>

struct lua_Debug; // NOLINT(readability-identifier-naming)
struct lua_State; // NOLINT(readability-identifier-naming)

namespace tickyard::script {

/// What the engine does for a Lua state.
class Embedder {
public:
    virtual ~Embedder() = default;

    /// The userdata on top of the stack, as bytes that mean the same on every machine and after any edit.
    virtual void save_userdata(lua_State* lua, std::string& bytes) = 0;

    /// Pushes a new one. Throws an Error unless `save_userdata` could have made the bytes.
    virtual void push_userdata(lua_State* lua, std::string_view bytes) = 0;

    /// The line that is running.
    virtual Place place(lua_State* lua) const = 0;
};

struct VmState;

class Vm {
public:
    /// It has no libraries. The root holds only `globals`.
    explicit Vm(Embedder* embedder);
    ~Vm();
    Vm(const Vm&) = delete;
    Vm& operator=(const Vm&) = delete;

    lua_State* lua() const;

    /// Pops a C function, or a table that is only ever a metatable, and gives it the name that records know it by.
    void name_native(std::string name);

    /// The same for a C function that closures are made of as the game runs, with the Lua types of their upvalues.
    void name_closures(std::string name, int (*function)(lua_State*), std::vector<int> upvalue_types);

    /// Undoes whatever has been written since the last `restore` or `commit`, too. Throws an Error for a name or a
    /// userdata that the engine does not know; for all else the heap must have passed `check_heap`.
    void restore(const Heap& heap, const FileCodes& files);

    /// Call it while no script is running. Throws an Error if the heap has grown far beyond its limit.
    Heap commit();

    /// The objects of the heap that have been written since then, in the order of their first write.
    std::span<const Ref> written() const;

    /// Starts a count of instructions. Once it is spent, or memory is, every way of catching an error raises it again.
    void set_budget(std::int64_t instructions);

    /// Why it has been stopped, if it has.
    const std::optional<Error>& stopped() const;

private:
    std::unique_ptr<VmState> state_;
};

/// Whether it is the error of a limit on instructions or memory, which takes far longer to meet than any other.
bool is_limit(const Error& error);

// For C functions that scripts call.

/// The table from which all state is reached. Its fields `globals`, `strings` and `loaded` are Lua's table of globals,
/// the metatable of strings and the table of modules.
void push_root(lua_State* lua);

/// As `luaL_loadbuffer`, for text only. For a file, `key` is its key in `FileCodes`.
int load_chunk(lua_State* lua, std::string_view name, std::string_view text, std::string_view key = {});

/// The earlier version of a file that a call is still running after an edit. Null for any other call.
const Code* old_code_of(lua_State* lua, const lua_Debug& call);

/// What stands in for the address of a table, a function, a userdata or a coroutine. It is part of the state.
std::uint32_t identity_of(lua_State* lua, int index);

/// The id of that value's record, or 0.
Ref ref_of(lua_State* lua, int index);

/// Call it before changing the bytes of a userdata.
void note_write(lua_State* lua, int index);

/// Makes an upvalue of a Lua function the one that has this record. False if there is none such.
bool join_upvalue(lua_State* lua, int function, int upvalue, Ref ref);

/// The heap will be collected at the end of this turn.
void request_collection(lua_State* lua);

/// What the heap's records take, in bytes.
std::int64_t recorded_bytes(lua_State* lua);

/// Counts work done in C++. `charge` raises a Lua error once the budget is spent, and `spend` leaves that for later.
void charge(lua_State* lua, std::int64_t instructions);
void spend(lua_State* lua, std::int64_t instructions);

/// Before making something of this size in one go. It raises a Lua error if that would pass the limit.
void reserve(lua_State* lua, double bytes);

/// Stops the script when the system has refused memory.
int raise_out_of_memory(lua_State* lua);

} // namespace tickyard::script
