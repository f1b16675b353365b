// `math`, the same on every machine.
#include "objects/lua/stack.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

template <double (*Compute)(double)>
int unary(lua_State* lua) {
    lua_pushnumber(lua, Compute(luaL_checknumber(lua, 1)));
    return 1;
}

int power(lua_State* lua) {
    lua_pushnumber(lua, portable::pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
    return 1;
}

double tangent(double x) {
    return portable::sin(x) / portable::cos(x);
}

double arc_sine(double x) {
    return portable::atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double arc_cosine(double x) {
    return portable::atan2(std::sqrt((1 - x) * (1 + x)), x);
}

int arc_tangent(lua_State* lua) {
    lua_pushnumber(lua, portable::atan2(luaL_checknumber(lua, 1), luaL_optnumber(lua, 2, 1)));
    return 1;
}

int logarithm(lua_State* lua) {
    const double x = luaL_checknumber(lua, 1);
    double result = portable::log(x);
    if (!lua_isnoneornil(lua, 2)) {
        // People count digits with it, so a whole power must be exact.
        const double base = luaL_checknumber(lua, 2);
        result /= portable::log(base);
        result = portable::pow(base, std::round(result)) == x ? std::round(result) : result;
    }
    lua_pushnumber(lua, result);
    return 1;
}

int random(lua_State* lua) {
    Random& generator = context_of(lua).state.random;
    const int count = lua_gettop(lua);
    if (count == 0) {
        lua_pushnumber(lua, static_cast<double>(generator.next() >> 11) * 0x1p-53);
        return 1;
    }
    const lua_Integer low = count == 1 ? 1 : luaL_checkinteger(lua, 1);
    const lua_Integer high = luaL_checkinteger(lua, count == 1 ? 1 : 2);
    const bool any = count == 1 && high == 0;
    luaL_argcheck(lua, any || low <= high, count, "interval is empty");
    const std::uint64_t span = any ? 0 : static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low) + 1;
    const std::uint64_t bits = generator.next();
    const std::uint64_t chosen = static_cast<std::uint64_t>(low) + (span == 0 ? bits : bits % span);
    lua_pushinteger(lua, static_cast<lua_Integer>(chosen));
    return 1;
}

/// With no seed Lua would take the clock's. The game has its own already.
int random_seed(lua_State* lua) {
    if (!lua_isnoneornil(lua, 1)) {
        context_of(lua).state.random.state = std::bit_cast<std::uint64_t>(luaL_checknumber(lua, 1) + 0.0);
    }
    return 0;
}

} // namespace

void open_maths(lua_State* lua) {
    replace(lua, "math",
            {{"sin", unary<portable::sin>},
             {"cos", unary<portable::cos>},
             {"tan", unary<tangent>},
             {"asin", unary<arc_sine>},
             {"acos", unary<arc_cosine>},
             {"atan", arc_tangent},
             {"atan2", arc_tangent},
             {"exp", unary<portable::exp>},
             {"log", logarithm},
             {"pow", power},
             {"random", random},
             {"randomseed", random_seed}});
}

} // namespace tickyard::objects
