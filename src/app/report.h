// What the program says on standard error. Where nobody would see that, an error also gets a message box.
#pragma once

#include "core/diagnostics.h"
#include "tickyard/core/error.h"

namespace tickyard {

/// Prints and forgets them. Returns whether there was an error among them.
bool report(Diagnostics& diagnostics);

void report(const Error& error);

} // namespace tickyard
