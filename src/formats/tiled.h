#pragma once

#include "core/diagnostics.h"
#include "core/files.h"
#include "formats/tile_map.h"

namespace tickyard::tilemap {

/// Reads a Tiled map, in XML or JSON, with the tilesets and templates that it names. It is one level, named after its
/// file. Throws an Error with the file, and for XML the line. What would look different in Tiled is a warning.
Project read_tiled(Files& files, const std::string& path, Diagnostics& diagnostics);

} // namespace tickyard::tilemap
