#include "sand/view/pixel_art.h"

namespace tickyard::sand {

std::shared_ptr<const Image> pixel_art(std::span<const std::string_view> rows, std::span<const Ink> inks) {
    Image image{static_cast<int>(rows.front().size()), static_cast<int>(rows.size()), {}};
    for (const std::string_view row : rows) {
        for (const char letter : row) {
            const auto ink = std::ranges::find(inks, letter, &Ink::letter);
            for (int part = 0; part < 4; ++part) {
                const float value = ink == inks.end() ? 0 : (part < 3 ? std::min(ink->colour[part], 1.0f) : 1);
                image.pixels.push_back(static_cast<std::uint8_t>(255 * value));
            }
        }
    }
    return std::make_shared<const Image>(std::move(image));
}

Panel sprite_at(Vec2 corner, std::shared_ptr<const Image> image, bool mirrored) {
    const Vec2 size{static_cast<float>(image->width), static_cast<float>(image->height)};
    return {.at = {{}, corner},
            .size = size,
            .image = std::move(image),
            .source = {mirrored ? size.x : 0, 0},
            .source_size = {mirrored ? -size.x : size.x, size.y}};
}

} // namespace tickyard::sand
