#pragma once

#include "core/files.h"
#include "sim/content.h"

namespace tickyard::sand {

/// From a YAML file with `kind: sand`, or from an LDtk project. Null if it reported an error.
std::shared_ptr<const Content> load_sand_game(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::sand
