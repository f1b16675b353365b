#include "formats/picture.h"

#include "core/png.h"
#include "core/text.h"
#include "formats/aseprite.h"
#include "tickyard/core/error.h"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace tickyard {
namespace {

Error damaged_jpeg() {
    return Error("the JPEG is damaged or cut short, or has 12-bit or arithmetic coding",
                 "export it again as an ordinary JPEG or a PNG");
}

/// EXIF's, from 1 to 8. A camera stores the pixels as its sensor saw them, and says here how it was held.
std::uint32_t jpeg_orientation(std::string_view bytes) {
    bool big_endian = true;
    const auto number = [&](std::size_t at, std::size_t size) {
        std::uint32_t result = 0;
        for (std::size_t index = 0; index < size && at < bytes.size() && size <= bytes.size() - at; ++index) {
            result = result << 8 | static_cast<std::uint8_t>(bytes[at + (big_endian ? index : size - 1 - index)]);
        }
        return result;
    };
    constexpr std::uint32_t application_segment = 0xffe;
    constexpr std::uint32_t orientation_tag = 0x112;
    for (std::size_t at = 2; number(at, 2) >> 4 == application_segment; at += 2 + number(at + 2, 2)) {
        if (at + 10 < bytes.size() && bytes.substr(at + 4).starts_with(std::string_view("Exif\0\0", 6))) {
            bytes = bytes.substr(at + 10, number(at + 2, 2));
            big_endian = bytes.starts_with("MM");
            const std::size_t directory = std::min<std::size_t>(number(4, 4), bytes.size());
            for (std::size_t entry = 0; entry < number(directory, 2); ++entry) {
                if (number(directory + 2 + 12 * entry, 2) == orientation_tag) {
                    const std::uint32_t orientation = number(directory + 10 + 12 * entry, 2);
                    return orientation >= 1 && orientation <= 8 ? orientation : 1;
                }
            }
            break;
        }
    }
    return 1;
}

Vec2 jpeg_size(std::string_view bytes) {
    constexpr int largest_side = 8192;
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, nullptr) == 0) {
        throw damaged_jpeg();
    }
    if (std::max(width, height) > largest_side) {
        throw Error(fmt::format("it is {} x {} pixels", width, height),
                    fmt::format("scale it down to {} a side at most", largest_side));
    }
    if (jpeg_orientation(bytes) > 4) {
        std::swap(width, height);
    }
    return {static_cast<float>(width), static_cast<float>(height)};
}

Image decode_jpeg(std::string_view bytes) {
    const Vec2 size = jpeg_size(bytes);
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &width,
                              &height, nullptr, 4),
        stbi_image_free);
    if (!pixels) {
        throw damaged_jpeg();
    }
    const std::uint32_t orientation = jpeg_orientation(bytes);
    const bool mirror_x = orientation == 2 || orientation == 3 || orientation >= 7;
    const bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image image{static_cast<int>(size.x), static_cast<int>(size.y)};
    image.pixels.resize(static_cast<std::size_t>(picture_memory(size)));
    std::uint8_t* next = image.pixels.data();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const int column = orientation > 4 ? y : x;
            const int row = orientation > 4 ? x : y;
            const int source = (mirror_y ? height - 1 - row : row) * width + (mirror_x ? width - 1 - column : column);
            next = std::copy_n(pixels.get() + std::ptrdiff_t{4} * source, 4, next);
        }
    }
    return image;
}

} // namespace

bool has_picture_ending(std::string_view name) {
    const std::string lower = lower_case(name);
    return std::ranges::any_of(picture_endings, [&](std::string_view ending) { return lower.ends_with(ending); });
}

bool is_jpeg(std::string_view bytes) {
    return bytes.starts_with("\xff\xd8\xff");
}

Vec2 picture_size(std::string_view bytes) {
    if (is_jpeg(bytes)) {
        return jpeg_size(bytes);
    }
    if (is_aseprite(bytes)) {
        return aseprite_size(bytes);
    }
    if (!bytes.starts_with("\x89PNG")) {
        throw Error("it is not a PNG, a JPEG or an Aseprite file", "export the picture as a PNG");
    }
    return png_size(bytes);
}

Vec3 mean_colour(const Image& image) {
    // An odd step does not keep to one column.
    const std::size_t step = 4 * (image.pixels.size() / 16'384 | 1);
    Vec3 sum;
    float count = 0;
    for (std::size_t at = 0; at < image.pixels.size(); at += step, ++count) {
        const auto part = [&](std::size_t channel) { return static_cast<float>(image.pixels[at + channel]) / 255; };
        sum += {part(0), part(1), part(2)};
    }
    return sum / std::max(count, 1.0f);
}

Image decode_picture(std::string_view bytes) {
    picture_size(bytes);
    return is_jpeg(bytes) ? decode_jpeg(bytes) : (is_aseprite(bytes) ? aseprite_first_frame(bytes) : decode_png(bytes));
}

} // namespace tickyard
