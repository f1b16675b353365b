#pragma once

#include <filesystem>

namespace tickyard {

/// Where the running program's own file is.
std::filesystem::path program_folder();

} // namespace tickyard
