// Work that waits: `After`, and tasks. A timer's place in the queue is in `ObjectState`, and a function or a coroutine
// that it runs is in Lua's heap, under its id.
#pragma once

#include "objects/api/api.h"

namespace tickyard::objects {

/// `After`, `Task`, `Wait` and `Cancel`.
std::vector<Function> timer_functions();

/// Those that are due.
void run_timers(ScriptContext& context);

// For a kind whose own actions are carried out by tasks. Only `suspend_task` is for a function that a script has
// called.

/// Runs a global function as a task, up to its first wait. The task's id is what `next_timer` was before the call.
void start_task(ScriptContext& context, const std::string& function, std::span<const Data> arguments);

/// The result of a C function that makes its task wait until `wake_task`. Throws an Error outside a task.
int suspend_task(lua_State* lua, std::string_view function);
void wake_task(ScriptContext& context, std::int64_t id);

bool is_task_alive(ScriptContext& context, std::int64_t id);
void cancel_task(ScriptContext& context, std::int64_t id);

} // namespace tickyard::objects
