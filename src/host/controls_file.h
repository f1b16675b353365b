// The file of a player's own bindings for one game.
#pragma once

#include "host/bindings.h"

#include <filesystem>

namespace tickyard {

/// None if there is no such file. Throws an Error if it cannot be read.
Rebindings read_controls(const std::filesystem::path& file);

void write_controls(const std::filesystem::path& file, const Rebindings& rebindings);

} // namespace tickyard
