// Work that waits: `After`, and tasks. A timer's place in the queue is in `ObjectState`, and a function or a coroutine
// that it runs is in Lua's heap, under its id.
#pragma once

#include "objects/api/api.h"

namespace tickyard::objects {

/// `After`, `Task`, `Wait` and `Cancel`.
std::vector<Function> timer_functions();

/// Those that are due.
void run_timers(ScriptContext& context);

} // namespace tickyard::objects
