// Lengths and orders that depend on what a table holds, and never on how it came to hold it.
#include "objects/lua/stack.h"

namespace tickyard::objects {
namespace {

/// A place with a value that is followed by one without, found by doubling and then halving.
lua_Integer border_of(lua_State* lua, int index) {
    const auto has = [&](lua_Integer place) {
        const bool there = lua_rawgeti(lua, index, place) != LUA_TNIL;
        lua_pop(lua, 1);
        return there;
    };
    lua_Integer full = 0;
    lua_Integer empty = 1;
    for (; empty < LUA_MAXINTEGER / 2 && has(empty); empty *= 2) {
        full = empty;
    }
    while (empty - full > 1) {
        const lua_Integer middle = full + (empty - full) / 2;
        (has(middle) ? full : empty) = middle;
    }
    return full;
}

int length_operator(lua_State* lua) {
    if (luaL_callmeta(lua, 2, "__len") == 0) {
        lua_pushinteger(lua, length_at(lua, 2));
    }
    return 1;
}

int raw_length(lua_State* lua) {
    if (!lua_istable(lua, 1)) {
        return call_replaced(lua);
    }
    lua_pushinteger(lua, border_of(lua, 1));
    return 1;
}

int next(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const Data after = read(lua, 2, "the key");
    const RecycledVector<Data> keys = sorted_keys(lua, 1);
    const auto found = after.is_nil() ? keys.begin() : std::ranges::upper_bound(keys, after, key_less);
    if (found == keys.end()) {
        lua_pushnil(lua);
        return 1;
    }
    push(lua, *found);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

int insert(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    if (lua_gettop(lua) != 2 && lua_gettop(lua) != 3) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    const lua_Integer end = length_at(lua, 1) + 1;
    const lua_Integer place = lua_gettop(lua) == 3 ? luaL_checkinteger(lua, 2) : end;
    luaL_argcheck(lua, place >= 1 && place <= end, 2, "position out of bounds");
    charge(lua, end - place);
    for (lua_Integer to = end; to > place; --to) {
        lua_geti(lua, 1, to - 1);
        lua_seti(lua, 1, to);
    }
    lua_seti(lua, 1, place);
    return 0;
}

int remove(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    const lua_Integer last = length_at(lua, 1);
    lua_Integer place = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, place == last || (place >= 1 && place <= last + 1), 2, "position out of bounds");
    charge(lua, last - place + 1);
    lua_geti(lua, 1, place);
    for (; place < last; ++place) {
        lua_geti(lua, 1, place + 1);
        lua_seti(lua, 1, place);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, place);
    return 1;
}

} // namespace

lua_Integer length_at(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    if (lua_istable(lua, index) && luaL_getmetafield(lua, index, "__len") == LUA_TNIL) {
        return border_of(lua, index);
    }
    lua_pop(lua, lua_istable(lua, index) ? 1 : 0);
    if (!lua_istable(lua, index) && !lua_isuserdata(lua, index) && lua_type(lua, index) != LUA_TSTRING) {
        luaL_error(lua, "attempt to get length of a %s value", luaL_typename(lua, index));
    }
    return std::clamp<lua_Integer>(luaL_len(lua, index), 0, LUA_MAXINTEGER / 2);
}

void open_tables(lua_State* lua) {
    replace(lua, "_G", {{"rawlen", raw_length}, {"next", guarded<next>}});
    replace(lua, "table", {{"insert", insert}, {"remove", remove}});
    push_marker(lua, length_operator);
    lua_setglobal(lua, length_name);
}

} // namespace tickyard::objects
