#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tickyard {

struct Heightmap {
    int width = 0;
    int height = 0;
    /// From 0 for black to 65535 for white, in rows from the top.
    std::vector<std::uint16_t> samples;
};

/// The brightness of a PNG, with all of its 8 or 16 bits. Throws an Error that says what is wrong.
Heightmap read_heightmap(std::string_view bytes);

} // namespace tickyard
