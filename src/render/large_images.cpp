#include "render/large_images.h"

#include <algorithm>

namespace tickyard {
namespace {

std::size_t byte_at(const Image& image, int x, int y) {
    return 4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.width) + static_cast<std::size_t>(x));
}

Image blank_image(int width, int height) {
    Image image{width, height};
    image.pixels.resize(byte_at(image, 0, height));
    return image;
}

Vec2 point_at(int x, int y) {
    return {static_cast<float>(x), static_cast<float>(y)};
}

} // namespace

Image shrunk_to_fit(const Image& image, int largest_side) {
    const int across = image.width > largest_side ? 2 : 1;
    const int down_by = image.height > largest_side ? 2 : 1;
    Image half = blank_image((image.width + across - 1) / across, (image.height + down_by - 1) / down_by);
    for (int y = 0; y < half.height; ++y) {
        for (int x = 0; x < half.width; ++x) {
            const int right = std::min((x + 1) * across, image.width) - 1;
            const int below = std::min((y + 1) * down_by, image.height) - 1;
            for (std::size_t part = 0; part < 4; ++part) {
                const auto at = [&](int column, int row) { return image.pixels[byte_at(image, column, row) + part]; };
                const int sum =
                    at(x * across, y * down_by) + at(right, y * down_by) + at(x * across, below) + at(right, below);
                half.pixels[byte_at(half, x, y) + part] = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        }
    }
    return fits_texture(half, largest_side) ? std::move(half) : shrunk_to_fit(half, largest_side);
}

std::vector<ImageTile> tiles_of(const Image& image, int largest_side) {
    const int margin = std::min(16, largest_side / 4);
    const int side = largest_side - 2 * margin;
    std::vector<ImageTile> tiles;
    for (int y = 0; y < image.height; y += side) {
        for (int x = 0; x < image.width; x += side) {
            const int left = std::max(x - margin, 0);
            const int top = std::max(y - margin, 0);
            Image part = blank_image(std::min(x + side + margin, image.width) - left,
                                     std::min(y + side + margin, image.height) - top);
            for (int row = 0; row < part.height; ++row) {
                std::copy_n(&image.pixels[byte_at(image, left, top + row)], byte_at(part, 0, 1),
                            &part.pixels[byte_at(part, 0, row)]);
            }
            // Those at the edges also draw what lies beyond the picture, as one texture would.
            const Vec2 low{x > 0 ? static_cast<float>(x) : -infinity, y > 0 ? static_cast<float>(y) : -infinity};
            const Vec2 high{x + side < image.width ? static_cast<float>(x + side) : infinity,
                            y + side < image.height ? static_cast<float>(y + side) : infinity};
            tiles.push_back({std::make_shared<const Image>(std::move(part)), point_at(left, top), low, high});
        }
    }
    return tiles;
}

} // namespace tickyard
