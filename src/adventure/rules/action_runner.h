// Runs actions and dialogs. Each is a task; a step that sets off others starts a new one, which goes first.
#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// Takes every task from `first` on as far as it can go. Throws an Error if they go round without ever waiting.
/// Without `scripts`, it stops altogether where Lua would have to run.
void run_actions(World& world, objects::ScriptContext* scripts = nullptr, std::size_t first = 0);

/// Gives up what is running in the player's thread, as a new click does.
void cancel_action(World& world);

/// Ends the tasks for which the test is true, with their Lua tasks.
void drop_actions(World& world, FunctionRef<bool(const RunningAction&)> test);
void drop_actions(World& world);

void finish(World& world);

/// One of those that are open.
void choose(World& world, const DialogLine& choice);

} // namespace tickyard::adventure
