#pragma once

#include "objects/loaded_scripts.h"

namespace tickyard::objects {

/// The debug menu's tree of every variable. It borrows the rules, and lists only what is opened.
DebugItem variables_item(const LoadedScripts& scripts, const script::Snapshot& snapshot);

} // namespace tickyard::objects
