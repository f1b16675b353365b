#pragma once

#include <filesystem>

namespace tickyard {

/// Where the examples and the folder `runtime` are: beside the program, or once that is installed in
/// `../share/tickyard`.
std::filesystem::path program_folder();

/// The user's own folder for replays and quick saves: on Linux, `$XDG_DATA_HOME/tickyard`.
std::filesystem::path data_folder();

/// Where a game goes that is made with no terminal.
std::filesystem::path projects_folder();

/// The first of `NAME`, `NAME-2`, `NAME-3`... that is not there yet.
std::filesystem::path unused_path(const std::filesystem::path& wanted);

} // namespace tickyard
