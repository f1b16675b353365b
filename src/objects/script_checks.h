#pragma once

#include "objects/loaded_scripts.h"

namespace tickyard::objects {

/// Warns of globals that are legal Lua and most likely slips: one that is misspelt, a callback that nothing calls, and
/// one of the engine's that a script replaces.
void check_globals(const LoadedScripts& scripts, Diagnostics& diagnostics);

/// Warns of the letters in the scripts' strings that none of the game's fonts has.
void check_letters(const LoadedScripts& scripts, Diagnostics& diagnostics);

} // namespace tickyard::objects
