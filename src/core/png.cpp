#include "core/png.h"

#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

namespace tickyard {

Vec2 png_size(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG")) {
        throw Error("it is not a PNG", "export the picture as a PNG");
    }
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") {
        throw Error("the PNG is damaged or cut short", "export it again");
    }
    const auto side = [&](std::size_t at) {
        std::uint32_t pixels = 0;
        for (const char byte : bytes.substr(at, 4)) {
            pixels = pixels << 8 | static_cast<std::uint8_t>(byte);
        }
        return pixels;
    };
    constexpr std::uint32_t largest_side = 8192;
    if (std::max(side(16), side(20)) > largest_side || std::min(side(16), side(20)) == 0) {
        throw Error(fmt::format("it is {} x {} pixels", side(16), side(20)),
                    fmt::format("scale it down to {} a side at most", largest_side));
    }
    return {static_cast<float>(side(16)), static_cast<float>(side(20))};
}

Image decode_png(std::string_view bytes) {
    png_size(bytes);
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, size, &image.width, &image.height, nullptr, 4), stbi_image_free);
    if (!pixels) {
        throw Error("the PNG is damaged or cut short", "export it again");
    }
    image.pixels.assign(pixels.get(), pixels.get() + std::ptrdiff_t{4} * image.width * image.height);
    return image;
}

std::string encode_png(const Image& image) {
    std::string bytes;
    const auto append = [](void* context, void* data, int size) {
        static_cast<std::string*>(context)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(append, &bytes, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
        throw std::bad_alloc();
    }
    return bytes;
}

} // namespace tickyard
