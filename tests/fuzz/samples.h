// The project's games, copied to where a target may change them.
#pragma once

#include "sim/loader.h"
#include "timeline/input_script.h"

namespace tickyard::fuzz {

/// The copy holds `examples`, `starters` and `fixtures`.
std::filesystem::path sample_path(const std::string& path);

/// Of every game. The first four are the starters, which are small and one of each kind.
const std::vector<std::string>& sample_names();
inline constexpr std::size_t starter_count = 4;

/// Loaded on first use. Any number picks one.
const LoadedGame& sample_game(std::size_t choice);

LoadedGame load_sample(const std::string& path, Diagnostics& diagnostics);

/// The text of each .play file beside a game.
std::vector<std::string> plays_of(std::size_t choice);

/// The manual's blocks whose first line is a comment that names a file with this ending.
std::vector<std::string> manual_blocks(std::string_view ending);

/// Without waiting for the disk.
void put_sample(const std::string& path, std::string_view bytes);

} // namespace tickyard::fuzz
