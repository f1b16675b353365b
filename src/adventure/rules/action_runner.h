// Runs actions and dialogs. Each is a task; a step that sets off others starts a new one, which goes first.
#pragma once

#include "adventure/world.h"

namespace tickyard::adventure {

/// Takes every task as far as it can go. Throws an Error if they go round without ever waiting.
void run_actions(World& world);

/// Gives up the action that is running, as a new click does.
void cancel_action(World& world);

/// One of those that are open.
void choose(World& world, const DialogLine& choice);

} // namespace tickyard::adventure
