// Text that shows no addresses, string functions that pay for their work, and a `gmatch` whose state can be saved.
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

int find(lua_State* lua) {
    const std::string_view text = string_argument(lua, 1);
    const std::string_view sought = string_argument(lua, 2);
    if (lua_toboolean(lua, 4) == 0 && sought.find_first_of("^$*+?.([%-") != std::string_view::npos) {
        return call_replaced(lua);
    }
    // A plain search compares in full wherever the first letter fits.
    for (std::size_t at = start_at(lua, 3, text); !sought.empty() && at < text.size(); ++at) {
        const std::size_t next = std::min(text.find(sought.front(), at), text.size());
        charge(lua, static_cast<std::int64_t>(1 + (next - at + sought.size()) / 32));
        at = text.substr(next).starts_with(sought) ? text.size() : next;
    }
    return call_replaced(lua);
}

/// See `next_match`.
int match_all(lua_State* lua) {
    const std::string_view text = string_argument(lua, 1);
    // Here a ^ at the start is just a letter.
    const bool caret = string_argument(lua, 2).starts_with('^');
    const auto start = static_cast<lua_Integer>(start_at(lua, 3, text)) + 1;
    lua_settop(lua, 2);
    if (caret) {
        lua_pushliteral(lua, "%");
        lua_insert(lua, 2);
        lua_concat(lua, 2);
    }
    lua_pushinteger(lua, start);
    lua_pushinteger(lua, -1);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushcclosure(lua, next_match, 5);
    return 1;
}

/// The sign of a NaN depends on the processor.
void make_nans_alike(lua_State* lua) {
    for (int index = lua_gettop(lua); index > 1; --index) {
        if (lua_type(lua, index) == LUA_TNUMBER && std::isnan(lua_tonumber(lua, index))) {
            lua_pushnumber(lua, script::Item::of_real(lua_tonumber(lua, index)).real());
            lua_replace(lua, index);
        }
    }
}

int pack(lua_State* lua) {
    make_nans_alike(lua);
    return call_replaced(lua);
}

std::string address_of(lua_State* lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) {
        return fmt::format("0x{:08x}", static_cast<std::uint32_t>(hash_bytes(text_at(lua, index))));
    }
    return lua_type(lua, index) > LUA_TSTRING ? fmt::format("0x{:08x}", script::identity_of(lua, index)) : "(null)";
}

int repeat(lua_State* lua) {
    const double count = std::max(static_cast<double>(luaL_checkinteger(lua, 2)), 0.0);
    script::reserve(lua, count * static_cast<double>(string_argument(lua, 1).size() + text_at(lua, 3).size()));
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
    std::string without_addresses;
    make_nans_alike(lua);
    int argument = 1;
    for (std::size_t at = pattern.find('%'); at < pattern.size(); at = pattern.find('%', at + 1)) {
        at = std::min(pattern.find_first_not_of("-+ #0123456789.", at + 1), pattern.size() - 1);
        argument += pattern[at] != '%' ? 1 : 0;
        if (pattern[at] == 'p' && argument <= lua_gettop(lua)) {
            without_addresses = without_addresses.empty() ? pattern : without_addresses;
            without_addresses[at] = 's';
            push_text(lua, address_of(lua, argument));
            lua_replace(lua, argument);
        } else if (pattern[at] == 's' && argument <= lua_gettop(lua)) {
            push_shown(lua, argument);
            lua_replace(lua, argument);
        }
    }
    if (!without_addresses.empty()) {
        push_text(lua, without_addresses);
        lua_replace(lua, 1);
    }
    return call_replaced(lua);
}

int to_string(lua_State* lua) {
    luaL_checkany(lua, 1);
    push_shown(lua, 1);
    return 1;
}

/// Of a table that is not plain data, one level deep.
std::string fields_of(lua_State* lua, int table) {
    constexpr std::size_t longest = 2000;
    const auto brief = [&](int index) {
        const bool plain = lua_type(lua, index) <= LUA_TSTRING || triple_at(lua, index);
        return plain ? source_of(read(lua, index, "")) : luaL_typename(lua, index);
    };
    std::string text;
    for (lua_pushnil(lua); text.size() < longest && lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const std::string_view name = text_at(lua, -2);
        text += fmt::format("{}{} = {}", text.empty() ? "{ " : ", ",
                            is_identifier(name) ? std::string(name) : "[" + brief(-2) + "]", brief(-1));
    }
    return text.empty() ? "{}" : text + " }";
}

} // namespace

/// Its upvalues are the text, the pattern, where to go on, where the last match ended, and `string.find`.
int next_match(lua_State* lua) {
    const auto number = [&](int index) { return std::clamp<lua_Integer>(lua_tointeger(lua, index), -1, 1LL << 40); };
    for (lua_Integer start = number(lua_upvalueindex(3));; ++start) {
        charge(lua, 1);
        lua_settop(lua, 0);
        for (const int upvalue : {5, 1, 2}) {
            lua_pushvalue(lua, lua_upvalueindex(upvalue));
        }
        lua_pushinteger(lua, start);
        lua_call(lua, 3, LUA_MULTRET);
        if (lua_gettop(lua) < 2) {
            return 0;
        }
        // An empty match may not begin where the last one ended.
        if (const lua_Integer end = number(2); end != number(lua_upvalueindex(4))) {
            luaL_checkstack(lua, 2, nullptr);
            lua_pushinteger(lua, end);
            lua_replace(lua, lua_upvalueindex(4));
            lua_pushinteger(lua, end + 1);
            lua_replace(lua, lua_upvalueindex(3));
            if (lua_gettop(lua) == 2) {
                const std::string_view text = text_at(lua, lua_upvalueindex(1));
                const auto first =
                    static_cast<std::size_t>(std::clamp<lua_Integer>(number(1) - 1, 0, std::ssize(text)));
                push_text(lua, text.substr(first, static_cast<std::size_t>(end) - first));
            }
            return lua_gettop(lua) - 2;
        }
    }
}

std::string_view push_shown(lua_State* lua, int index) {
    index = lua_absindex(lua, index);
    const int type = lua_type(lua, index);
    if (luaL_getmetafield(lua, index, "__tostring") != LUA_TNIL) {
        lua_pop(lua, 1);
        luaL_tolstring(lua, index, nullptr);
    } else if (type <= LUA_TSTRING) {
        luaL_tolstring(lua, index, nullptr);
    } else {
        const int named = luaL_getmetafield(lua, index, "__name");
        const std::string text = fmt::format(
            "{}: {}", named == LUA_TSTRING ? text_at(lua, -1) : lua_typename(lua, type), address_of(lua, index));
        lua_pop(lua, named != LUA_TNIL ? 1 : 0);
        push_text(lua, text);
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
        } catch (const Error&) {
            lua_settop(lua, top);
            push_text(lua, fields_of(lua, index));
            return text_at(lua, -1);
        }
    }
    lua_settop(lua, top);
    return push_shown(lua, index);
}

void open_text(lua_State* lua) {
    replace(lua, "_G", {{"tostring", guarded<to_string>}, {"tonumber", scan}});
    replace(lua, "string", {{"dump"}, {"find", find}, {"pack", pack}, {"rep", repeat}, {"format", guarded<format>}});
    lua_getglobal(lua, "string");
    lua_getfield(lua, -1, "find");
    lua_pushcclosure(lua, match_all, 1);
    lua_setfield(lua, -2, "gmatch");
    lua_pop(lua, 1);
    replace(lua, "utf8", {{"len", scan}, {"offset", scan}});
}

} // namespace tickyard::objects
