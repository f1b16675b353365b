#include "render/glyph_atlas.h"

#include <algorithm>

namespace tickyard {
namespace {

static_assert(largest_glyph + 2 * (GlyphAtlas::widest_rim + 1) <= GlyphAtlas::side);

/// With a clear border. That is white, or filtering would darken the glyph's edge.
Image with_margin(const Image& image, int margin) {
    Image wider{image.width + 2 * margin, image.height + 2 * margin};
    wider.pixels.resize(4 * static_cast<std::size_t>(wider.width) * static_cast<std::size_t>(wider.height), 255);
    for (std::size_t alpha = 3; alpha < wider.pixels.size(); alpha += 4) {
        wider.pixels[alpha] = 0;
    }
    for (std::ptrdiff_t y = 0; y < image.height; ++y) {
        std::copy_n(image.pixels.begin() + 4 * y * image.width, 4 * image.width,
                    wider.pixels.begin() + 4 * ((y + margin) * wider.width + margin));
    }
    return wider;
}

/// Turns a glyph into its silhouette, dilated by a disc or a square. Each row of that shape is a stretch, so the glyph
/// is widened a pixel at a time, and laid down wherever a row is that wide. Its margin must be wider than `radius`.
void dilate(Image& image, int radius, bool square) {
    const std::size_t count = image.pixels.size() / 4;
    std::vector<std::uint8_t> widened(count);
    std::vector<std::uint8_t> grown(count);
    for (std::size_t at = 0; at < count; ++at) {
        widened[at] = image.pixels[4 * at + 3];
    }
    for (int reach = 0, row = radius; row >= 0; ++reach) {
        const auto is_this_wide = [&] {
            return reach == radius || (!square && (reach + 1) * (reach + 1) + row * row > radius * (radius + 1));
        };
        for (; row >= 0 && is_this_wide(); --row) {
            const std::size_t shift = static_cast<std::size_t>(row) * static_cast<std::size_t>(image.width);
            for (std::size_t at = shift; at < count - shift; ++at) {
                grown[at - shift] = std::max(grown[at - shift], widened[at]);
                grown[at + shift] = std::max(grown[at + shift], widened[at]);
            }
        }
        std::uint8_t before = 0;
        for (std::size_t at = 0; at + 1 < count; ++at) {
            before = std::exchange(widened[at], std::max({before, widened[at], widened[at + 1]}));
        }
    }
    std::ranges::fill(image.pixels, 255);
    for (std::size_t at = 0; at < count; ++at) {
        image.pixels[4 * at + 3] = grown[at];
    }
}

} // namespace

GlyphAtlas::GlyphAtlas() {
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    gl::set_sampling(GL_LINEAR);
}

void GlyphAtlas::clear() {
    entries_.clear();
    next_x_ = next_y_ = row_end_ = 0;
}

const GlyphAtlas::Entry* GlyphAtlas::find(const Key& key) {
    if (const auto found = entries_.find(key); found != entries_.end()) {
        return &found->second;
    }
    const GlyphPicture picture = key.font->face->picture(key.glyph, key.pixels);
    if (picture.image.pixels.empty()) {
        return &entries_[key];
    }
    const int margin = key.rim + 1;
    Image image = with_margin(picture.image, margin);
    if (next_x_ + image.width > side) {
        next_x_ = 0;
        next_y_ = row_end_;
    }
    if (next_y_ + image.height > side) {
        return nullptr;
    }
    if (key.rim > 0) {
        dilate(image, key.rim, key.font->crisp);
    }
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, next_x_, next_y_, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE,
                    image.pixels.data());

    // The quad takes in half of the outermost pixel, so that a filter never reaches the next glyph.
    const auto pair = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    const Vec2 half{0.5f, 0.5f};
    const Entry entry{picture.corner - pair(margin, margin) + half, pair(image.width - 1, image.height - 1),
                      pair(next_x_, next_y_) + half};
    next_x_ += image.width;
    row_end_ = std::max(row_end_, next_y_ + image.height);
    return &(entries_[key] = entry);
}

} // namespace tickyard
