#include "formats/heightmap.h"

#include "core/png.h"
#include "tickyard/core/error.h"

#include <stb_image.h>

#include <memory>

namespace tickyard {

Heightmap read_heightmap(std::string_view bytes) {
    if (const Vec2 size = png_size(bytes); std::min(size.x, size.y) < 2) {
        throw Error("a heightmap needs at least 2 x 2 pixels", "each pixel is the height of one corner");
    }
    Heightmap map;
    const std::unique_ptr<stbi_us, decltype(&stbi_image_free)> samples(
        stbi_load_16_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                 &map.width, &map.height, nullptr, 1),
        stbi_image_free);
    if (!samples) {
        throw Error("the PNG is damaged or cut short", "export it again");
    }
    map.samples.assign(samples.get(), samples.get() + std::ptrdiff_t{map.width} * map.height);
    return map;
}

} // namespace tickyard
