#pragma once

#include "objects/kind.h"

namespace tickyard::objects {

/// A game that is nothing but a Lua file.
const Kind& kind();

} // namespace tickyard::objects
