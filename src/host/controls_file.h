// Where a player's own bindings for one game are kept.
#pragma once

#include "host/bindings.h"
#include "sim/loader.h"

namespace tickyard {

std::filesystem::path controls_file(const std::filesystem::path& data_folder, const LoadedGame& game);

/// None if there is no such file. Throws an Error if it cannot be read.
Rebindings read_controls(const std::filesystem::path& file);

void write_controls(const std::filesystem::path& file, const Rebindings& rebindings);

} // namespace tickyard
