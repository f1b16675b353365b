// Lua, as one unit of C++, so that its errors run destructors on their way out. The source is the copy that
// lua_patches.cmake makes. What could give different answers for equal values is replaced here: the seed of its hashes,
// `^`, `#`, `next`, the order of text and the sign of a NaN.
#include "tickyard/core/maths.h"

#include <cstring>

#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
#define luai_makeseed(state) 0u
#define luai_numpow(state, base, exponent) tickyard::portable::pow(base, exponent)
#define strcoll strcmp
#define luai_userstateresume(state, arguments) (luai_write(state, state), (state)->resumedat = (state)->nCcalls)
// These take far longer than an instruction.
#define luai_userstatethread(state, thread) (G(state)->fuel -= 100)
#define LUAI_THROW(state, jump) (G(state)->fuel -= 50, throw(jump))
#define LUAI_TRY(state, jump, work)                                                                                    \
    try {                                                                                                              \
        work                                                                                                           \
    } catch (lua_longjmp*) {                                                                                           \
    } catch (...) {                                                                                                    \
        (jump)->status = LUA_ERRMEM;                                                                                   \
    }
#define luai_jmpbuf int

// clang-format off
#include <lprefix.h>
#include "lua_hooks.h"

#undef lua_number2str
#define lua_number2str(text, size, number) snprintf(text, size, (number) == (number) ? LUA_NUMBER_FMT : "nan", number)

#include <ltable.h>
// Most of what scripts do is look up names.
[[gnu::always_inline]] inline const TValue* luaH_getshortstr(Table* table, TString* key);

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
#define luaH_next stock_table_next
#include <ltable.c>
#undef luaH_getn
#undef luaH_next

// Scripts get no others.
#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <lutf8lib.c>
#define lua_geti(state, table, place) (luai_charge(state, 1), lua_geti(state, table, place))
#include <ltablib.c>
// clang-format on

const lua_KFunction luai_finishpcall = finishpcall;
const lua_KFunction luai_finishpairs = pairscont;

int luaH_next(lua_State* state, Table* table, StkId key) {
    return G(state)->hooks->next_key(state, table, key);
}

/// A place with a value that is followed by one without, found by doubling and then halving. Lua's own answer for a
/// table with holes depends on how large its array part has grown, which a saved game does not record.
lua_Unsigned luaH_getn(Table* table) {
    const auto has = [table](lua_Integer place) { return !isempty(luaH_getint(table, place)); };
    lua_Integer full = 0;
    lua_Integer empty = 1;
    for (; empty < LUA_MAXINTEGER / 2 && has(empty); empty *= 2) {
        full = empty;
    }
    if (has(empty)) {
        // Only a table that was made to defeat the search gets here.
        for (full = 0; has(full + 1);) {
            ++full;
        }
        return static_cast<lua_Unsigned>(full);
    }
    while (empty - full > 1) {
        const lua_Integer middle = full + (empty - full) / 2;
        (has(middle) ? full : empty) = middle;
    }
    return static_cast<lua_Unsigned>(full);
}
