#pragma once

#include "core/files.h"
#include "formats/tile_map.h"

namespace tickyard::tilemap {

/// Reads an LDtk project. It ignores what it does not know, and asks for nothing that it can do without. Throws an
/// Error with the file, the line of a mistake in its JSON, and the version of LDtk that saved it.
Project read_ldtk(Files& files, const std::string& path);

} // namespace tickyard::tilemap
