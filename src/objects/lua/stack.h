// What the files that talk to Lua share.
#pragma once

#include "objects/api/api.h"
#include "objects/lua/lua_vm.h"

#include <lauxlib.h>
#include <lualib.h>

namespace tickyard::objects {

/// Tables of ours in Lua's registry.
enum class RegistrySlot : std::uint8_t {
    results,
    /// Tables that were read from properties in this turn, and may have been changed since.
    borrowed,
    /// The handles that `draw` has made, which must leave no trace in the heap.
    drawn_handles,
    vector_metatable,
    orientation_metatable,
    /// For a list of numbers in a property, which can be used as a vector too.
    list_metatable,
    object_metatable,
    component_metatable,
    binding_metatable,
    input_metatable,
    count,
};

/// Tables are the registry's by address, which needs no hashing of names.
inline const void* key_of(RegistrySlot kept) {
    static constexpr std::array<char, static_cast<std::size_t>(RegistrySlot::count)> keys{};
    return &keys[static_cast<std::size_t>(kept)];
}

inline void push_kept(lua_State* lua, RegistrySlot kept) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, key_of(kept));
}

/// Pops it.
inline void keep(lua_State* lua, RegistrySlot kept) {
    lua_rawsetp(lua, LUA_REGISTRYINDEX, key_of(kept));
}

inline bool has_metatable(lua_State* lua, int index, RegistrySlot kept) {
    if (lua_getmetatable(lua, index) == 0) {
        return false;
    }
    push_kept(lua, kept);
    const bool same = lua_rawequal(lua, -1, -2) != 0;
    lua_pop(lua, 2);
    return same;
}

inline LuaVm& vm_of(lua_State* lua) {
    return **static_cast<LuaVm**>(lua_getextraspace(lua));
}

inline ScriptContext& context_of(lua_State* lua) {
    return vm_of(lua).context_in(lua);
}

using script::charge;

/// Empty unless it is a string.
inline std::string_view text_at(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : "";
    return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) {
    lua_pushlstring(lua, text.data(), text.size()); // NOLINT(bugprone-suspicious-stringview-data-usage)
}

/// Turns an Error into Lua's kind, at the script's line.
int raise(lua_State* lua, const Error& error);

/// Every C function that may throw an Error goes through this: Lua would swallow the exception.
template <lua_CFunction Work>
int guarded(lua_State* lua) {
    try {
        return Work(lua);
    } catch (const Error& error) {
        return raise(lua, error);
    } catch (const std::bad_alloc&) {
        return script::raise_out_of_memory(lua);
    }
}

// lua_vm.cpp

/// One of the tables that the engine keeps in the heap, beside the globals.
void push_root_part(lua_State* lua, const char* name);

/// With no metamethod. Returns its type.
int push_global(lua_State* lua, std::string_view name);

/// By a global name, which may have dots. False if that is no function.
bool push_function(lua_State* lua, std::string_view name);

// data_on_stack.cpp

void push(lua_State* lua, const Data& data);

/// Fills the table on top of the stack.
void fill(lua_State* lua, const Table& table);

/// Makes the value on top of the stack equal to the data. It keeps the tables that it can, and the vectors that are
/// equal.
void assign(lua_State* lua, const Data& data);

/// A value that is passed to the engine. Errors start with `name`.
Data read(lua_State* lua, int index, std::string_view name);

/// A value that is copied out of Lua to be kept, and so must be plain. What is still as it was in `before` is shared
/// with it.
Data read_plain(lua_State* lua, int index, std::string_view name, const Data& before);

/// In instructions, of going through a table that has so many.
constexpr std::int64_t cost_of_keys(std::int64_t count) {
    return 4 + 4 * count;
}

/// Throws an Error for a key that is not a number, text or a boolean.
std::vector<Data> sorted_keys(lua_State* lua, int index, lua_Integer beyond_list = 0);

// failure.cpp

/// The innermost line of a script that is running.
Place place_in(lua_State* lua);

/// The value on top of the stack of `lua`, as an error of `thread` from one of its frames upwards.
Error failure_in(lua_State* lua, lua_State* thread, int first_level);

/// The message handler of every protected call.
int describe_failure(lua_State* lua);

// modules.cpp

void open_modules(lua_State* lua);

/// The function that runs a file.
void push_file(lua_State* lua, const Source& source);

/// Reads the files that a `require` may ask for in play, as far as its name is written.
void read_modules_for_later(lua_State* lua);

/// What was typed, as a function that can use file-level locals too. Throws an Error for a mistake in its syntax.
void push_console_function(lua_State* lua, std::string_view code);

// sandbox.cpp, sandbox_maths.cpp, sandbox_tables.cpp and sandbox_text.cpp

/// Leaves the globals with what is safe of Lua's libraries.
void open_sandbox(lua_State* lua);
void open_maths(lua_State* lua);
void open_tables(lua_State* lua);
void open_text(lua_State* lua);

/// Names every C function that a script can get hold of.
void name_natives(lua_State* lua, script::Vm& vm);

/// The C functions of what `string.gmatch` and `Each` return.
int next_match(lua_State* lua);
int next_object(lua_State* lua);

/// The `__index` of an input, which has no `text` of its own while that is empty. It notes that the game wants typing.
int index_input(lua_State* lua);

/// `tostring`, which shows an id in place of an address. It pushes the text too.
std::string_view push_shown(lua_State* lua, int index);

/// The same, but a table shows what is in it.
std::string_view push_described(lua_State* lua, int index);

/// Replaces a library's functions. Each gets the one it replaces as its first upvalue.
void replace(lua_State* lua, const char* library, std::initializer_list<luaL_Reg> functions);
int call_replaced(lua_State* lua);

// vectors.cpp

/// The userdata of either kind. Its two user values are the handle and the key that it was read from, if it was.
struct Triple {
    std::array<double, 3> parts;
    bool angles;

    Data data() const {
        return angles ? Data(Angles{parts[0], parts[1], parts[2]}) : Data(Vector{parts[0], parts[1], parts[2]});
    }
};

void open_vectors(lua_State* lua);
void push_vector(lua_State* lua, Vector vector);
void push_angles(lua_State* lua, Angles angles);

/// The vector or orientation on top of the stack came from `owner[key]`: changing a part of it writes it back there.
void tie_to_owner(lua_State* lua, int owner, int key);

/// Ends that for the one on top of the stack, which is to outlast the tick.
void untie_from_owner(lua_State* lua);

/// Nothing unless it is one of our vectors or orientations.
std::optional<Data> triple_at(lua_State* lua, int index);

// handles.cpp

/// The userdata of every handle.
struct HandleBox {
    Handle handle;
    /// For one of an object's components, and whether it is a `self`.
    std::optional<Slot> component;
    bool self = false;
};

inline const HandleBox* box_at_index(lua_State* lua, int index) {
    const bool fits = lua_type(lua, index) == LUA_TUSERDATA && lua_rawlen(lua, index) == sizeof(HandleBox);
    return fits ? static_cast<const HandleBox*>(lua_touserdata(lua, index)) : nullptr;
}

void open_api(lua_State* lua);

/// Pushes the C function of one of the API's methods.
void push_method(lua_State* lua, const Function& function, const Chapter& chapter);

/// For the `raw` of a function that has a `call` too: checks the arguments, and calls that.
int call_as_described(lua_State* lua);

/// Of a lasting class, it is the same userdata each time.
void push_handle(lua_State* lua, Handle handle);
void push_new_handle(lua_State* lua, const HandleBox& box);

/// The `self` of a component's functions: its properties, and behind them its object.
void push_self(lua_State* lua, Id id, Slot component);

/// Pushes the table of those by id, or nil. It may not have them all yet.
void push_selves(lua_State* lua, Slot component);

/// Lets those of destroyed objects be collected.
void forget_handles_of_the_gone(lua_State* lua);

std::optional<Handle> handle_at(lua_State* lua, int index);
void check_phase(const ScriptContext& context, When when, std::string_view what);

/// `__index` and `__newindex` of a member; false if the class has none of that name.
bool get_member(lua_State* lua, Handle handle);
bool set_member(lua_State* lua, Handle handle);

/// Makes a metatable that scripts cannot get at, and leaves it on the stack.
void push_metatable(lua_State* lua, const char* name, std::initializer_list<luaL_Reg> functions);

// object_handles.cpp

void open_objects(lua_State* lua);

/// Whether it is the handle of a component whose object has been destroyed.
bool is_gone(lua_State* lua, int index);

/// Writes back the tables that were read from properties. After `for_good`, changing them changes nothing.
void return_borrowed(lua_State* lua, bool for_good);

// userdata.cpp, for `script::Embedder`

void save_userdata(lua_State* lua, std::string& bytes);
void push_userdata(lua_State* lua, std::string_view bytes);

} // namespace tickyard::objects
