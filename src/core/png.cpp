#include "core/png.h"

#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

namespace tickyard {
namespace {

std::uint32_t big_endian(std::string_view bytes) {
    std::uint32_t number = 0;
    for (const char byte : bytes.substr(0, 4)) {
        number = number << 8 | static_cast<std::uint8_t>(byte);
    }
    return number;
}

/// The signature and the IHDR chunk.
constexpr std::size_t png_header_size = 33;
constexpr std::string_view comment_start{"tEXtComment\0", 12};

void append_big_endian(std::string& bytes, std::uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8) {
        bytes += static_cast<char>(number >> shift);
    }
}

/// Of a chunk's type and data (PNG specification, annex D). stb keeps its own to itself.
std::uint32_t chunk_crc(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
        }
    }
    return ~crc;
}

} // namespace

Vec2 png_size(std::string_view bytes) {
    if (!bytes.starts_with("\x89PNG")) {
        throw Error("it is not a PNG", "export the picture as a PNG");
    }
    if (bytes.size() < 24 || bytes.substr(12, 4) != "IHDR") {
        throw Error("the PNG is damaged or cut short", "export it again");
    }
    const auto side = [&](std::size_t at) { return big_endian(bytes.substr(at)); };
    constexpr std::uint32_t largest_side = 8192;
    if (std::max(side(16), side(20)) > largest_side || std::min(side(16), side(20)) == 0) {
        throw Error(fmt::format("it is {} x {} pixels", side(16), side(20)),
                    fmt::format("scale it down to {} a side at most", largest_side));
    }
    return {static_cast<float>(side(16)), static_cast<float>(side(20))};
}

std::uint64_t png_memory(std::string_view bytes) {
    const Vec2 size = png_size(bytes);
    return 4 * static_cast<std::uint64_t>(size.x) * static_cast<std::uint64_t>(size.y);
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

bool is_png(std::string_view bytes) {
    return bytes.starts_with("\x89PNG\r\n\x1a\n");
}

std::string with_png_comment(std::string_view png, std::string_view comment) {
    const std::string chunk = fmt::format("{}{}", comment_start, comment);
    std::string bytes(png.substr(0, png_header_size));
    append_big_endian(bytes, static_cast<std::uint32_t>(chunk.size() - 4));
    bytes += chunk;
    append_big_endian(bytes, chunk_crc(chunk));
    return bytes.append(png.substr(png_header_size));
}

std::string without_png_comment(std::string_view png) {
    std::string bytes(png);
    if (png.size() > png_header_size + 4 && png.substr(png_header_size + 4).starts_with(comment_start)) {
        bytes.erase(png_header_size, std::size_t{big_endian(png.substr(png_header_size))} + 12);
    }
    return bytes;
}

} // namespace tickyard
