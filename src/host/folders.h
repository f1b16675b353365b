#pragma once

#include <filesystem>

namespace tickyard {

/// Where the running program's own file is.
std::filesystem::path program_folder();

/// The user's own folder for replays and quick saves: on Linux, `$XDG_DATA_HOME/tickyard`.
std::filesystem::path data_folder();

} // namespace tickyard
