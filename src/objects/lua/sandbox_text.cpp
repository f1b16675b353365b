// Text that shows no addresses, and string functions that pay for their work.
#include "objects/lua/pattern_cost.h"
#include "objects/lua/stack.h"

namespace tickyard::objects {
namespace {

std::string_view string_argument(lua_State* lua, int index) {
    std::size_t size = 0;
    const char* text = luaL_checklstring(lua, index, &size);
    return {text, size};
}

/// From 0, for a place that counts from 1 or back from the end.
std::size_t start_at(lua_State* lua, int index, std::string_view text) {
    const lua_Integer place = luaL_optinteger(lua, index, 1);
    return static_cast<std::size_t>(std::clamp<lua_Integer>(
        place > 0 ? place - 1 : (place < 0 ? std::ssize(text) + place : 0), 0, std::ssize(text) + 1));
}

int match_paid(lua_State* lua, std::size_t start, std::string_view pattern, std::int64_t most_matches) {
    charge(lua, pattern_cost(string_argument(lua, 1), start, pattern, most_matches, machine_of(lua).meter().left()));
    return call_replaced(lua);
}

int match(lua_State* lua) {
    return match_paid(lua, start_at(lua, 3, string_argument(lua, 1)), string_argument(lua, 2), 1);
}

int find(lua_State* lua) {
    const std::string_view text = string_argument(lua, 1);
    const std::string_view sought = string_argument(lua, 2);
    if (lua_toboolean(lua, 4) == 0 && sought.find_first_of("^$*+?.([%-") != std::string_view::npos) {
        return match(lua);
    }
    // A plain search compares in full wherever the first letter fits.
    for (std::size_t at = start_at(lua, 3, text); !sought.empty() && at < text.size(); ++at) {
        const std::size_t next = std::min(text.find(sought.front(), at), text.size());
        charge(lua, static_cast<std::int64_t>(1 + (next - at + sought.size()) / 32));
        at = text.substr(next).starts_with(sought) ? text.size() : next;
    }
    return call_replaced(lua);
}

int match_all(lua_State* lua) {
    // Here a ^ at the start is just a letter.
    const std::string pattern =
        (string_argument(lua, 2).starts_with('^') ? "%" : "") + std::string(string_argument(lua, 2));
    return match_paid(lua, start_at(lua, 3, string_argument(lua, 1)), pattern, LUA_MAXINTEGER);
}

int substitute(lua_State* lua) {
    return match_paid(lua, 0, string_argument(lua, 2), luaL_optinteger(lua, 4, LUA_MAXINTEGER));
}

int repeat(lua_State* lua) {
    const double count = std::max(static_cast<double>(luaL_checkinteger(lua, 2)), 0.0);
    machine_of(lua).meter().reserve(
        lua, count * static_cast<double>(string_argument(lua, 1).size() + text_at(lua, 3).size()));
    charge(lua, static_cast<std::int64_t>(count / 16));
    return call_replaced(lua);
}

/// For those that read all of their text but may return little.
int scan(lua_State* lua) {
    charge(lua, std::ssize(text_at(lua, 1)) / 16);
    return call_replaced(lua);
}

int format(lua_State* lua) {
    const std::string_view pattern = string_argument(lua, 1);
    int argument = 1;
    for (std::size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
        at = std::min(pattern.find_first_not_of("-+ #0123456789.", at + 1), pattern.size() - 1);
        argument += pattern[at] != '%' ? 1 : 0;
        if (pattern[at] == 'p') {
            throw Error("string.format has no %p here", "addresses differ from run to run");
        }
        if (pattern[at] == 's' && argument <= lua_gettop(lua)) {
            push_shown(lua, argument);
            lua_replace(lua, argument);
        }
    }
    return call_replaced(lua);
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_shown(lua, 1);
    return 1;
}

} // namespace

std::string_view push_shown(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int type = lua_type(lua, index);
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        luaL_tolstring(lua, index, nullptr);
    } else if (type == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
        // Its sign depends on the processor.
        lua_pushliteral(lua, "nan");
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) {
        luaL_tolstring(lua, index, nullptr);
    } else if (luaL_getmetafield(lua, index, "__name") == LUA_TNIL) {
        lua_pushstring(lua, lua_typename(lua, type));
    }
    return text_at(lua, -1);
}

std::string_view push_described(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int top = lua_gettop(lua);
    if (lua_istable(lua, index) && luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) {
        try {
            push_text(lua, source_of(read(lua, index, "")));
            return text_at(lua, -1);
        } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is shown as any other table is
        }
    }
    lua_settop(lua, top);
    return push_shown(lua, index);
}

void open_text(lua_State* lua) {
    replace(lua, "_G", {{"tostring", to_string}, {"tonumber", scan}});
    replace(lua, "string",
            {{"dump"},
             {"find", find},
             {"match", match},
             {"gmatch", match_all},
             {"gsub", substitute},
             {"rep", repeat},
             {"format", guarded<format>}});
    replace(lua, "utf8", {{"len", scan}, {"offset", scan}});
}

} // namespace tickyard::objects
