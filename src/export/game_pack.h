#pragma once

#include "sim/loader.h"

namespace tickyard {

/// With the files that loading it read, and no others. Throws an Error if one cannot be read.
GamePack pack_of(const LoadedGame& loaded, bool release);

/// As a stored file of the kind `pack`: one block for the heading, and then one for each file.
std::string bytes_of(const GamePack& pack);

/// Throws an Error, with `name` in it, if the bytes are damaged or cut short.
GamePack parse_pack(std::string_view bytes, const std::string& name);

} // namespace tickyard
