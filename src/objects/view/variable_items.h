#pragma once

#include "objects/rules.h"

namespace tickyard::objects {

/// The debug menu's tree of every variable. It borrows the rules, and lists only what is opened.
DebugItem variables_item(const Rules& rules, const script::Snapshot& snapshot);

} // namespace tickyard::objects
