#include "stock_lua.h"

#include <stdexcept>

extern "C" {
#include <lauxlib.h>
#include <lualib.h>
}

namespace tickyard {

StockLua::StockLua() : lua_(luaL_newstate(), [](lua_State* lua) { lua_close(lua); }) {
    luaL_openlibs(static_cast<lua_State*>(lua_.get()));
}

std::string StockLua::run(const std::string& code, const std::string& name) {
    auto* lua = static_cast<lua_State*>(lua_.get());
    lua_settop(lua, 0);
    const bool failed =
        luaL_loadbuffer(lua, code.data(), code.size(), name.c_str()) != LUA_OK || lua_pcall(lua, 0, 1, 0) != LUA_OK;
    std::size_t size = 0;
    const char* text = luaL_tolstring(lua, -1, &size);
    if (failed) {
        throw std::runtime_error(text);
    }
    return {text, size};
}

} // namespace tickyard
