// Lua, as one unit of C++, so that its errors run destructors on their way out. Three things in it could give
// different answers for equal values, and are replaced here: the seed of its hashes, `^` and `#`.
#include "tickyard/core/maths.h"

#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
// As in Lua's own build, `a <= b` falls back on `not (b < a)`.
#define LUA_COMPAT_LT_LE
#define luai_makeseed(state) 0u
#define luai_numpow(state, base, exponent) tickyard::portable::pow(base, exponent)

// clang-format off
#include <lprefix.h>
#include <lapi.c>
#include <lcode.c>
#include <lctype.c>
#include <ldebug.c>
#include <ldo.c>
#include <ldump.c>
#include <lfunc.c>
#include <lgc.c>
#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>
#include <lparser.c>
#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lundump.c>
#include <lvm.c>
#include <lzio.c>

#define luaH_getn stock_table_length
#include <ltable.c>
#undef luaH_getn

// Scripts get no others.
#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
// clang-format on

/// A place with a value that is followed by one without, found by doubling and then halving. Lua's own answer for a
/// table with holes depends on how large its array part has grown, which a saved game does not record.
lua_Unsigned luaH_getn(Table* table) {
    const auto has = [table](lua_Integer place) { return !isempty(luaH_getint(table, place)); };
    lua_Integer full = 0;
    lua_Integer empty = 1;
    for (; empty < LUA_MAXINTEGER / 2 && has(empty); empty *= 2) {
        full = empty;
    }
    while (empty - full > 1) {
        const lua_Integer middle = full + (empty - full) / 2;
        (has(middle) ? full : empty) = middle;
    }
    return static_cast<lua_Unsigned>(full);
}
