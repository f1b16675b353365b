// An order that depends on what a table holds, and never on how it came to hold it, and list functions that pay for
// their work.
#include "objects/lua/stack.h"

namespace tickyard::objects {
namespace {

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
    return std::clamp<lua_Integer>(luaL_len(lua, index), 0, LUA_MAXINTEGER / 2);
}

void open_tables(lua_State* lua) {
    replace(lua, "_G", {{"next", guarded<next>}});
    replace(lua, "table", {{"insert", insert}, {"remove", remove}});
}

} // namespace tickyard::objects
