#pragma once

#include "objects/api/api.h"

namespace tickyard::objects {

/// The functions that load, make, read and change a tile map.
void add_map_functions(Chapter& chapter);

} // namespace tickyard::objects
