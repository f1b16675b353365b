// Zstandard.
#pragma once

#include <string>
#include <string_view>

namespace tickyard {

std::string compressed(std::string_view bytes, int level = 3);

/// Throws an Error if the bytes are damaged, or stand for more than `most`.
std::string decompressed(std::string_view bytes, std::size_t most);

} // namespace tickyard
