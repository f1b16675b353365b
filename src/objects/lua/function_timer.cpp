#include "objects/lua/function_timer.h"

#include "objects/lua/stack.h"
#include "sim/profiler.h"

#include <filesystem>

namespace tickyard::objects {
namespace {

/// "chase (bats.lua:12)". One that the engine calls has no name in Lua, and goes by the system that calls it.
std::string function_name(lua_State* lua, lua_Debug& frame, int level) {
    lua_getinfo(lua, "n", &frame);
    lua_Debug caller{};
    const bool is_outermost = lua_getstack(lua, level + 2, &caller) == 0;
    const Place place = vm_of(lua).scripts().place_in(frame.source, frame.linedefined);
    return fmt::format("{} ({}:{})",
                       frame.name != nullptr ? frame.name : (is_outermost ? Profiler::current()->system() : "function"),
                       place.file.empty() ? frame.short_src : std::filesystem::path(place.file).filename().string(),
                       frame.linedefined);
}

/// It keeps no stack of its own, so errors and yields, which have no events, cannot confuse it.
void on_call_or_return(lua_State* lua, lua_Debug* event) {
    // A coroutine keeps the hook until it is next resumed, and may be closed before that.
    if (Profiler::current() == nullptr || !Profiler::current()->times_functions()) {
        return;
    }
    Profiler& profiler = *Profiler::current();
    lua_Debug frame{};
    for (int level = event->event == LUA_HOOKRET ? 1 : 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "S", &frame);
        if (frame.linedefined >= 0) {
            profiler.enter_function({frame.source, frame.srclen}, frame.linedefined,
                                    [&] { return function_name(lua, frame, level); });
            return;
        }
    }
    profiler.leave_function();
}

} // namespace

FunctionTimer::FunctionTimer(lua_State* lua)
    : lua_(Profiler::current() != nullptr && Profiler::current()->times_functions() ? lua : nullptr) {
    if (lua_ != nullptr) {
        lua_sethook(lua_, on_call_or_return, LUA_MASKCALL | LUA_MASKRET, 0);
    }
}

FunctionTimer::~FunctionTimer() {
    if (lua_ != nullptr) {
        lua_sethook(lua_, nullptr, 0, 0);
        Profiler::current()->leave_function();
    }
}

} // namespace tickyard::objects
