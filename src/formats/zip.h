#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

namespace tickyard {

inline constexpr std::size_t most_zip_entries = 20'000;
inline constexpr std::size_t most_unzipped_bytes = std::size_t{256} << 20;

struct Unzipped {
    /// The name of the folder that held everything, which the paths leave out. Empty if there was none.
    std::string folder;
    /// Each one's bytes, by a normal path with forward slashes.
    std::map<std::string, std::string> files;
};

/// Reads a zip whose files are stored or deflated. What a Mac's Finder adds is left out. Throws an Error that names the
/// cause if it is damaged, has a password, is over a limit or has a path that leads out of it.
Unzipped unzipped(std::string_view bytes);

} // namespace tickyard
