// Lua's basic library, less all that could tell one machine, or one run, from another.
#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard {

std::string_view sandbox_prelude();

namespace objects {
namespace {

int assign_global(lua_State* lua) {
    const std::string_view name = text_at(lua, 2);
    if (name == "saved") {
        check_phase(turn_of(lua), When::running, "saved");
    }
    const bool kept = name == "state" || name == "saved";
    if (kept && !lua_istable(lua, 3)) {
        throw Error(fmt::format("{} must be a table", name));
    }
    if (turn_of(lua).phase != Phase::loading && !kept) {
        throw Error(
            fmt::format("assigning the global '{}' is an error once the files have loaded", push_shown(lua, 2)),
            fmt::format("write 'local {0}' for a value that lasts this call, or 'state.{0}' for one that is kept",
                        name));
    }
    push_kept(lua, Kept::globals);
    lua_insert(lua, 2);
    lua_rawset(lua, 2);
    return 0;
}

int raw_set(lua_State* lua) {
    lua_pushglobaltable(lua);
    const bool global = lua_rawequal(lua, 1, -1) != 0;
    lua_settop(lua, 3);
    return global ? assign_global(lua) : call_replaced(lua);
}

void check_metatable(lua_State* lua, int index, bool running) {
    constexpr std::array<std::pair<const char*, const char*>, 2> refused{
        {{"__mode", "weak tables"}, {"__gc", "finalisers"}}};
    for (const auto& [name, what] : refused) {
        lua_pushstring(lua, name);
        if (lua_rawget(lua, index) != LUA_TNIL) {
            throw Error(running ? Place{} : machine_of(lua).rules().guess_place(name),
                        fmt::format("a metatable cannot have {}", name),
                        fmt::format("a game has no {}, since a tick must play the same everywhere", what));
        }
        lua_pop(lua, 1);
    }
}

/// A metatable can gain a field later, so it is held until it has been looked at again.
int set_metatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        check_metatable(lua, 2, true);
        push_kept(lua, turn_of(lua).phase == Phase::loading ? Kept::lasting_metatables : Kept::metatables);
        lua_pushvalue(lua, 2);
        lua_pushboolean(lua, 1);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
    return call_replaced(lua);
}

int print(lua_State* lua) {
    constexpr std::size_t longest = 2000;
    std::string text;
    for (int index = 1, count = lua_gettop(lua); index <= count && text.size() < longest; ++index) {
        text += index > 1 ? " " : "";
        text += push_described(lua, index).substr(0, longest);
        lua_pop(lua, 1);
    }
    charge(lua, 100);
    turn_of(lua).say({place_in(lua), std::move(text)});
    return 0;
}

const Source& module_source(Turn& turn, const std::string& name, std::string& path) {
    std::string stem = name.ends_with(".lua") ? name.substr(0, name.size() - 4) : name;
    if (stem.find_first_of("/\\") == std::string::npos) {
        std::ranges::replace(stem, '.', '/');
    }
    for (const char* ending : {".lua", "/init.lua"}) {
        path = typed_path(stem + ending).generic_string();
        if (const auto known = turn.rules.sources.find(path); known != turn.rules.sources.end()) {
            return known->second;
        }
        if (const auto bytes = turn.loading != nullptr ? turn.loading->files.read(path) : std::nullopt) {
            return turn.loading->rules.sources
                .emplace(path, compile(path, turn.loading->files.display_name(path), *bytes))
                .first->second;
        }
    }
    throw Error(fmt::format("cannot require '{}'", name),
                turn.phase == Phase::loading ? fmt::format("there is no {}.lua in the game's folder", stem)
                                             : "require it at the top of a file, since a tick reads no files");
}

int require(lua_State* lua) {
    const std::string name = luaL_checkstring(lua, 1);
    std::string path;
    const Source& source = module_source(turn_of(lua), name, path);
    push_kept(lua, Kept::modules);
    const int modules = lua_gettop(lua);
    if (lua_getfield(lua, modules, path.c_str()) == LUA_TLIGHTUSERDATA) {
        throw Error(fmt::format("'{}' requires itself, perhaps by way of other files", name),
                    "move what they share into a file of its own");
    }
    if (!lua_isnil(lua, -1)) {
        return 1;
    }
    lua_pushlightuserdata(lua, nullptr);
    lua_setfield(lua, modules, path.c_str());
    luaL_loadbufferx(lua, source.bytecode.data(), source.bytecode.size(), "", "b");
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pushboolean(lua, 1);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, modules, path.c_str());
    return 1;
}

int keys(lua_State* lua) {
    push(lua, Table{sorted_keys(lua, 1)});
    return 1;
}

void run_prelude(lua_State* lua) {
    constexpr std::array<luaL_Reg, 6> engine{{
        {"check", [](lua_State* state) { return charge(state, 0), lua_gettop(state); }},
        {"charge",
         [](lua_State* state) {
             return charge(state, std::llround(std::fmin(std::fmax(lua_tonumber(state, 1), 0), 1e12))), 0;
         }},
        {"length", [](lua_State* state) { return lua_pushinteger(state, length_at(state, 1)), 1; }},
        {"keys", guarded<keys>},
        {"metamethod",
         [](lua_State* state) { return luaL_getmetafield(state, 1, lua_tostring(state, 2)) == LUA_TNIL ? 0 : 1; }},
        {nullptr, nullptr},
    }};
    static const std::string bytecode = compile("prelude", "prelude", sandbox_prelude()).bytecode;
    luaL_loadbufferx(lua, bytecode.data(), bytecode.size(), "", "b");
    lua_pushglobaltable(lua);
    lua_newtable(lua);
    luaL_setfuncs(lua, engine.data(), 0);
    lua_call(lua, 2, 0);
}

/// From here on, code sees the globals through a table that stays empty.
void guard_globals(lua_State* lua) {
    lua_newtable(lua);
    push_metatable(lua, "globals", {{"__newindex", guarded<assign_global>}});
    push_kept(lua, Kept::globals);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, "_G");
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

} // namespace

void replace(lua_State* lua, const char* library, std::initializer_list<luaL_Reg> functions) {
    lua_getglobal(lua, library);
    for (const luaL_Reg& function : functions) {
        lua_getfield(lua, -1, function.name);
        if (function.func != nullptr) {
            lua_pushcclosure(lua, function.func, 1);
        } else {
            lua_pop(lua, 1);
            lua_pushnil(lua);
        }
        lua_setfield(lua, -2, function.name);
    }
    lua_pop(lua, 1);
}

int call_replaced(lua_State* lua) {
    // Directly, so that its errors still name the function and the line that the script wrote.
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

void check_metatables(lua_State* lua) {
    for (const Kept kept : {Kept::lasting_metatables, Kept::metatables}) {
        push_kept(lua, kept);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            check_metatable(lua, lua_absindex(lua, -2), false);
        }
        lua_pop(lua, 1);
    }
}

void open_sandbox(lua_State* lua) {
    for (const luaL_Reg& library : std::initializer_list<luaL_Reg>{{"_G", luaopen_base},
                                                                   {"coroutine", luaopen_coroutine},
                                                                   {"table", luaopen_table},
                                                                   {"string", luaopen_string},
                                                                   {"math", luaopen_math},
                                                                   {"utf8", luaopen_utf8}}) {
        luaL_requiref(lua, library.name, library.func, 1);
        lua_pop(lua, 1);
    }
    lua_pushglobaltable(lua);
    keep(lua, Kept::globals);
    replace(lua, "_G",
            {{"dofile"},
             {"loadfile"},
             {"load"},
             {"collectgarbage"},
             {"warn"},
             {"rawset", guarded<raw_set>},
             {"setmetatable", guarded<set_metatable>},
             {"print", guarded<print>},
             {"require", guarded<require>}});
    open_maths(lua);
    open_tables(lua);
    open_text(lua);
    run_prelude(lua);
    guard_globals(lua);
}

} // namespace objects
} // namespace tickyard
