// The games that were last played in a window: `recent.txt` in the data folder, with one path a line.
#pragma once

#include <filesystem>
#include <vector>

namespace tickyard {

/// The latest first, without those that are gone.
std::vector<std::filesystem::path> recent_games(const std::filesystem::path& data_folder);

/// If the list cannot be written, the game is only left off it.
void remember_game(const std::filesystem::path& data_folder, const std::filesystem::path& file);

} // namespace tickyard
