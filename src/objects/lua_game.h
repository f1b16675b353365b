// A game that is nothing but a Lua file.
#pragma once

#include "core/files.h"
#include "sim/content.h"

namespace tickyard::objects {

struct Api;

const Api& lua_game_api();

/// Null if it reported an error.
std::shared_ptr<const Content> load_lua_game(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::objects
