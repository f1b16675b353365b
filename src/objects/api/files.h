#pragma once

#include "objects/api/api.h"

namespace tickyard::objects {

/// The functions that read a game's own text and JSON files.
void add_file_functions(Chapter& chapter);

} // namespace tickyard::objects
