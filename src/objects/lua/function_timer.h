#pragma once

struct lua_State; // NOLINT(readability-identifier-naming)

namespace tickyard::objects {

/// While it lasts, tells the profile which Lua function is running, if this is a tick on which functions are timed.
class FunctionTimer {
public:
    explicit FunctionTimer(lua_State* lua);
    ~FunctionTimer();
    FunctionTimer(const FunctionTimer&) = delete;
    FunctionTimer& operator=(const FunctionTimer&) = delete;

private:
    /// Null if it is timing nothing.
    lua_State* lua_;
};

} // namespace tickyard::objects
