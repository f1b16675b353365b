// A panel is a rounded box. The signed distance from a pixel's middle to its edge gives the share of the pixel that it
// covers. Upright boxes with square corners are snapped to whole pixels, as the renderer snaps them, so that a floor of
// them has no seams.
#include "app/web/tools/flat_picture.h"

#include "sim/flat.h"
#include "tickyard/core/maths.h"
#include "ui/font.h"

#include <algorithm>
#include <cmath>

namespace tickyard {
namespace {

Vec2 snapped(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

class FlatPicture {
public:
    FlatPicture(Vec2 size, Colour background) : image_{static_cast<int>(size.x), static_cast<int>(size.y)} {
        image_.pixels.assign(4 * static_cast<std::size_t>(image_.width) * static_cast<std::size_t>(image_.height), 255);
        add(Panel{{}, size, background});
    }

    /// `origin` is the place in the picture that its offset counts from.
    void add(const Panel& panel, Vec2 origin = {}) {
        Vec2 corner = origin + place_of(panel.at);
        Vec2 size = panel.size;
        if (panel.angle == 0 && panel.corner_radius == 0) {
            size = snapped(corner + size) - snapped(corner);
            corner = snapped(corner);
        }
        const Vec2 half = size * 0.5f;
        const Vec2 middle = corner + half;
        const float radius = std::min({panel.corner_radius, half.x, half.y});
        const auto [sine, cosine] = sin_cos(panel.angle);
        const Vec2 along{cosine, sine};
        const Vec2 reach{std::abs(along.x) * half.x + std::abs(along.y) * half.y + 1,
                         std::abs(along.y) * half.x + std::abs(along.x) * half.y + 1};
        const auto within = [](float place, int side) {
            return static_cast<int>(std::clamp(place, 0.0f, static_cast<float>(side)));
        };
        const int right = within(middle.x + reach.x + 1, image_.width);
        const int bottom = within(middle.y + reach.y + 1, image_.height);
        for (int y = within(middle.y - reach.y, image_.height); y < bottom; ++y) {
            for (int x = within(middle.x - reach.x, image_.width); x < right; ++x) {
                const Vec2 off = Vec2{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f} - middle;
                const float out_x = std::abs(off.x * along.x + off.y * along.y) - half.x + radius;
                const float out_y = std::abs(off.y * along.x - off.x * along.y) - half.y + radius;
                const float distance = length(Vec2{std::max(out_x, 0.0f), std::max(out_y, 0.0f)}) +
                                       std::min(std::max(out_x, out_y), 0.0f) - radius;
                const float hole = panel.outline > 0 ? std::clamp(0.5f - distance - panel.outline, 0.0f, 1.0f) : 0;
                blend(x, y, panel.colour, std::clamp(0.5f - distance, 0.0f, 1.0f) - hole);
            }
        }
    }

    void add(const Line& line, Vec2 origin) {
        const Vec2 along = flat(line.to - line.from);
        const Vec2 sides{length(along), line.width * static_cast<float>(image_.height) / 720};
        const Vec2 corner = flat(line.from) + (along - sides) * 0.5f;
        add(Panel{{{}, corner}, sides, line.colour, 0, atan2_degrees(along.y, along.x)}, origin);
    }

    void add(const Text& text) {
        const float pixels = std::max(std::round(text.size), 1.0f);
        const float width = text_width(text.text, pixels, text.font.get());
        Vec2 pen = place_of(text.at) +
                   Vec2{-width * static_cast<float>(text.align) / 2, font_or_built_in(text.font.get()).middle * pixels};
        for (const Glyph& glyph : glyphs_of(text.text, text.font.get())) {
            const GlyphPicture letter = glyph.font->face->picture(glyph.id, static_cast<int>(pixels));
            const Vec2 corner = snapped(pen + glyph.offset * pixels) + letter.corner;
            std::size_t alpha = 3;
            for (int y = 0; y < letter.image.height; ++y) {
                for (int x = 0; x < letter.image.width; ++x, alpha += 4) {
                    blend(static_cast<int>(corner.x) + x, static_cast<int>(corner.y) + y, text.colour,
                          static_cast<float>(letter.image.pixels[alpha]) / 255);
                }
            }
            pen.x += glyph.advance * pixels;
        }
    }

    Image take() { return std::move(image_); }

private:
    Vec2 place_of(ScreenPoint point) const {
        return point.offset + Vec2{point.anchor.x * static_cast<float>(image_.width),
                                   point.anchor.y * static_cast<float>(image_.height)};
    }

    void blend(int x, int y, Colour colour, float coverage) {
        if (coverage <= 0 || x < 0 || y < 0 || x >= image_.width || y >= image_.height) {
            return;
        }
        std::size_t at =
            4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image_.width) + static_cast<std::size_t>(x));
        for (const float part : {colour.r, colour.g, colour.b}) {
            std::uint8_t& byte = image_.pixels[at++];
            byte = static_cast<std::uint8_t>(
                std::lround(mix(static_cast<float>(byte), 255 * std::clamp(part, 0.0f, 1.0f), colour.a * coverage)));
        }
    }

    Image image_;
};

} // namespace

Image flat_picture_of(const Scene& scene) {
    FlatPicture picture(scene.camera.pixels, colour_of(scene.atmosphere.sky));
    const Vec2 origin = scene.camera.pixels * 0.5f - flat(scene.camera.position);
    std::ranges::for_each(scene.sprites, [&](const Panel& sprite) { picture.add(sprite, origin); });
    std::ranges::for_each(scene.lines, [&](const Line& line) { picture.add(line, origin); });
    for (const Overlay& overlay : scene.overlays) {
        std::ranges::for_each(overlay.panels, [&](const Panel& panel) { picture.add(panel); });
        std::ranges::for_each(overlay.texts, [&](const Text& text) { picture.add(text); });
    }
    return picture.take();
}

} // namespace tickyard
