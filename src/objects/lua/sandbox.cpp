// Lua's libraries, less all that could tell one machine, or one run, from another.
#include "objects/lua/stack.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

int set_metatable(lua_State* lua) {
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL) {
            throw Error("a metatable cannot have __gc",
                        "a game has no finalisers, since a tick must play the same everywhere");
        }
        lua_pop(lua, 1);
    }
    return call_replaced(lua);
}

/// The arguments as one message.
int say(lua_State* lua, std::string_view between, bool warning) {
    constexpr std::size_t longest = 2000;
    std::string text;
    for (int index = 1, count = lua_gettop(lua); index <= count && text.size() < longest; ++index) {
        text += index > 1 ? between : "";
        text += push_described(lua, index).substr(0, longest);
        lua_settop(lua, count);
    }
    charge(lua, 100);
    if (between.empty() && text.ends_with('\n')) {
        text.pop_back();
    }
    context_of(lua).say({place_in(lua), std::move(text), warning});
    return 0;
}

int print(lua_State* lua) {
    return say(lua, " ", false);
}

int warn(lua_State* lua) {
    return text_at(lua, 1).starts_with('@') ? 0 : say(lua, "", true);
}

int write_text(lua_State* lua) {
    return say(lua, "", false);
}

int write_to_stream(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_remove(lua, 1);
    return write_text(lua);
}

int collect_garbage(lua_State* lua) {
    const std::string_view option = luaL_optstring(lua, 1, "collect");
    if (option == "count") {
        lua_pushnumber(lua, static_cast<double>(script::recorded_bytes(lua)) / 1024);
    } else if (option == "step" || option == "isrunning") {
        lua_pushboolean(lua, 1);
    } else {
        if (option == "collect") {
            script::request_collection(lua);
        }
        lua_pushinteger(lua, 0);
    }
    return 1;
}

int traceback(lua_State* lua) {
    if (lua_isnoneornil(lua, 1) || lua_isstring(lua, 1) != 0) {
        luaL_traceback(lua, lua, lua_tostring(lua, 1), static_cast<int>(luaL_optinteger(lua, 2, 1)));
    } else {
        lua_settop(lua, 1);
    }
    return 1;
}

/// Libraries look into these as they load, and need little of them.
int open_io(lua_State* lua) {
    lua_newtable(lua);
    lua_pushcfunction(lua, guarded<write_text>);
    lua_setfield(lua, -2, "write");
    for (const char* stream : {"stdout", "stderr"}) {
        lua_newtable(lua);
        lua_pushcfunction(lua, guarded<write_to_stream>);
        lua_setfield(lua, -2, "write");
        lua_setfield(lua, -2, stream);
    }
    return 1;
}

int open_os(lua_State* lua) {
    lua_newtable(lua);
    return 1;
}

int open_debug(lua_State* lua) {
    lua_newtable(lua);
    lua_pushcfunction(lua, traceback);
    lua_setfield(lua, -2, "traceback");
    return 1;
}

/// Names the C functions of the table on top of the stack, and of its tables down to so many levels.
void name_functions(lua_State* lua, script::Vm& vm, const std::string& prefix, int levels) {
    for (lua_pushnil(lua); lua_next(lua, -2) != 0;) {
        const std::string name = prefix + std::string(text_at(lua, -2));
        if (lua_iscfunction(lua, -1) != 0) {
            vm.name_native(name);
            continue;
        }
        if (lua_istable(lua, -1) && levels > 0 && name != "_G" && name != "package") {
            name_functions(lua, vm, name + '.', levels - 1);
        }
        lua_pop(lua, 1);
    }
}

/// Leaves the first result on the stack.
void evaluate(lua_State* lua, const char* expression) {
    luaL_loadstring(lua, fmt::format("return {}", expression).c_str());
    lua_call(lua, 0, 1);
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

void open_sandbox(lua_State* lua) {
    for (const luaL_Reg& library : std::initializer_list<luaL_Reg>{{"_G", luaopen_base},
                                                                   {"coroutine", luaopen_coroutine},
                                                                   {"table", luaopen_table},
                                                                   {"string", luaopen_string},
                                                                   {"math", luaopen_math},
                                                                   {"utf8", luaopen_utf8},
                                                                   {"io", open_io},
                                                                   {"os", open_os},
                                                                   {"debug", open_debug}}) {
        luaL_requiref(lua, library.name, library.func, 1);
        lua_pop(lua, 1);
    }
    replace(lua, "_G",
            {{"dofile"},
             {"loadfile"},
             {"collectgarbage", collect_garbage},
             {"warn", guarded<warn>},
             {"setmetatable", guarded<set_metatable>},
             {"print", guarded<print>}});
    open_modules(lua);
    open_maths(lua);
    open_tables(lua);
    open_text(lua);
    // Libraries that were written for LÖVE call it so.
    evaluate(lua, "table.unpack");
    lua_setglobal(lua, "unpack");

    script::push_root(lua);
    lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(lua, -2, "loaded");
    evaluate(lua, "getmetatable('')");
    lua_setfield(lua, -2, "strings");
    lua_pop(lua, 1);
}

// Saves hold these names, so they never change.
void name_natives(lua_State* lua, script::Vm& vm) {
    const int top = lua_gettop(lua);
    lua_pushglobaltable(lua);
    name_functions(lua, vm, "", 2);
    push_root_part(lua, "strings");
    name_functions(lua, vm, "string:", 0);
    push_kept(lua, RegistrySlot::results);
    name_functions(lua, vm, "results.", 0);
    for (const Chapter& chapter : vm_of(lua).scripts().api.chapters) {
        for (const Function& function : chapter.functions) {
            if (function.name.find(':') != std::string::npos) {
                push_method(lua, function, chapter);
                vm.name_native(function.name);
                lua_settop(lua, top);
            }
        }
    }
    push_kept(lua, RegistrySlot::list_metatable);
    vm.name_native("a property's list");
    push_kept(lua, RegistrySlot::input_metatable);
    vm.name_native("an input's metatable");

    for (const char* iterator : {"ipairs({})", "utf8.codes('')", "utf8.codes('', true)"}) {
        evaluate(lua, iterator);
        vm.name_native(iterator);
    }
    evaluate(lua, "coroutine.wrap(print)");
    vm.name_closures("coroutine.wrap()", lua_tocfunction(lua, -1), {LUA_TTHREAD});
    vm.name_closures("string.gmatch()", next_match,
                     {LUA_TSTRING, LUA_TSTRING, LUA_TNUMBER, LUA_TNUMBER, LUA_TFUNCTION});
    vm.name_closures("Each()", next_object, {LUA_TTABLE, LUA_TNUMBER});
    lua_settop(lua, top);
}

} // namespace tickyard::objects
