#include "sand/view/pixel_art.h"

#include "tickyard/core/maths.h"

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
    const Cell size{image->width, image->height};
    return frame_at(corner, std::move(image), size, 0, mirrored);
}

Panel frame_at(Vec2 corner, std::shared_ptr<const Image> sheet, Cell size, int frame, bool mirrored) {
    const int columns = sheet->width / size.x;
    return {.at = {{}, corner},
            .size = size.corner(),
            .image = std::move(sheet),
            .source = Cell{(frame % columns + (mirrored ? 1 : 0)) * size.x, frame / columns * size.y}.corner(),
            .source_size = Cell{mirrored ? -size.x : size.x, size.y}.corner()};
}

const std::shared_ptr<const Effects>& self_lit() {
    static const auto effects = std::make_shared<const Effects>(Effects{.glow = true});
    return effects;
}

Panel& add_dot(Scene& scene, Vec2 at, float size, Colour colour, bool round) {
    return scene.sprites.emplace_back(Panel{.at = {{}, at - Vec2{size, size} * 0.5f},
                                            .size = {size, size},
                                            .colour = colour,
                                            .corner_radius = round ? size : 0,
                                            .effects = self_lit()});
}

Panel& add_bar(Scene& scene, Vec2 from, Vec2 along, float width, Colour colour) {
    const Vec2 size{length(along), width};
    return scene.sprites.emplace_back(Panel{.at = {{}, from + (along - size) * 0.5f},
                                            .size = size,
                                            .colour = colour,
                                            .angle = atan2_degrees(along.y, along.x),
                                            .effects = self_lit()});
}

} // namespace tickyard::sand
