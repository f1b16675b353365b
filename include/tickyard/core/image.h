#pragma once

#include <cstdint>
#include <vector>

namespace tickyard {

struct Image {
    int width = 0;
    int height = 0;
    /// Red, green, blue and alpha of each pixel, in rows from the top.
    std::vector<std::uint8_t> pixels;
};

} // namespace tickyard
