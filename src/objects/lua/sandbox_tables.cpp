// A stable `table.sort`. Lua's own takes its pivot from the clock, and leaves equal items in any order.
#include "objects/lua/stack.h"

namespace tickyard::objects {
namespace {

// Where `sort` keeps things on the stack.
constexpr int list_slot = 1;
constexpr int comparer_slot = 2;
constexpr int from_slot = 3;
constexpr int to_slot = 4;

bool comes_before(lua_State* lua, lua_Integer a, lua_Integer b) {
    const bool own = !lua_isnil(lua, comparer_slot);
    lua_pushvalue(lua, comparer_slot);
    lua_rawgeti(lua, from_slot, a);
    lua_rawgeti(lua, from_slot, b);
    if (own) {
        lua_call(lua, 2, 1);
    }
    const int before = own ? lua_toboolean(lua, -1) : lua_compare(lua, -2, -1, LUA_OPLT);
    lua_settop(lua, to_slot);
    return before != 0;
}

/// A merge sort, from the bottom up.
int sort(lua_State* lua) {
    luaL_checktype(lua, list_slot, LUA_TTABLE);
    const lua_Integer count = luaL_len(lua, list_slot);
    if (count < 2) {
        return 0;
    }
    luaL_argcheck(lua, count < std::numeric_limits<int>::max(), list_slot, "array too big");
    if (!lua_isnoneornil(lua, comparer_slot)) {
        luaL_checktype(lua, comparer_slot, LUA_TFUNCTION);
    }
    charge(lua, 4 * count * static_cast<lua_Integer>(std::bit_width(static_cast<std::uint64_t>(count))));
    lua_settop(lua, comparer_slot);
    lua_createtable(lua, static_cast<int>(count), 0);
    lua_createtable(lua, static_cast<int>(count), 0);
    for (lua_Integer place = 1; place <= count; ++place) {
        lua_geti(lua, list_slot, place);
        lua_rawseti(lua, from_slot, place);
    }
    for (lua_Integer width = 1; width < count; width *= 2, lua_rotate(lua, from_slot, 1)) {
        for (lua_Integer start = 1; start <= count; start += 2 * width) {
            const lua_Integer last = std::min(start + 2 * width - 1, count);
            for (lua_Integer place = start, left = start, right = start + width; place <= last; ++place) {
                const bool take_right = right <= last && (left >= start + width || comes_before(lua, right, left));
                lua_rawgeti(lua, from_slot, take_right ? right++ : left++);
                lua_rawseti(lua, to_slot, place);
            }
        }
    }
    for (lua_Integer place = 1; place <= count; ++place) {
        lua_rawgeti(lua, from_slot, place);
        lua_seti(lua, list_slot, place);
    }
    return 0;
}

} // namespace

void open_tables(lua_State* lua) {
    replace(lua, "table", {{"sort", sort}});
}

} // namespace tickyard::objects
