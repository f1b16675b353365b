#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace tickyard {

/// The files among the paths, and those with that ending in and under the folders among them, sorted and each once.
/// Hidden files and folders are passed over.
std::vector<std::filesystem::path> find_files(const std::vector<std::filesystem::path>& paths, std::string_view ending);

} // namespace tickyard
