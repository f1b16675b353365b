#include "render/font.h"

#include "ui/font.h"

#include <stb_truetype.h>

#include <stdexcept>
#include <vector>

namespace tickyard {

GlyphAtlas::GlyphAtlas() : face_(std::make_unique<stbtt_fontinfo>()) {
    if (stbtt_InitFont(face_.get(), reinterpret_cast<const unsigned char*>(built_in_font().data()), 0) == 0) {
        throw std::runtime_error("the built-in font is not TrueType");
    }
    clear();
}

GlyphAtlas::~GlyphAtlas() = default;

void GlyphAtlas::clear() {
    const std::vector<std::uint8_t> blank(std::size_t{atlas_side} * atlas_side);
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, blank.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glyphs_.clear();
    next_x_ = next_y_ = row_end_ = 0;
}

void GlyphAtlas::make_room() {
    if (row_end_ > atlas_side * 3 / 4) {
        clear();
    }
}

const GlyphAtlas::Glyph& GlyphAtlas::glyph(char32_t character, int pixels) {
    const auto [entry, added] = glyphs_.try_emplace({character, pixels});
    Glyph& glyph = entry->second;
    if (!added) {
        return glyph;
    }

    const int code = static_cast<int>(character);
    const float scale = stbtt_ScaleForMappingEmToPixels(face_.get(), static_cast<float>(pixels));
    int advance = 0;
    stbtt_GetCodepointHMetrics(face_.get(), code, &advance, nullptr);
    glyph.advance = static_cast<float>(advance) * scale;

    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    stbtt_GetCodepointBitmapBox(face_.get(), code, scale, scale, &left, &top, &right, &bottom);
    const int width = right - left;
    const int height = bottom - top;
    if (next_x_ + width > atlas_side) {
        next_x_ = 0;
        next_y_ = row_end_;
    }
    if (width <= 0 || width > atlas_side || next_y_ + height > atlas_side) {
        return glyph;
    }

    std::vector<std::uint8_t> coverage(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
    stbtt_MakeCodepointBitmap(face_.get(), coverage.data(), width, height, width, scale, scale, code);
    glBindTexture(GL_TEXTURE_2D, atlas_.name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, next_x_, next_y_, width, height, GL_RED, GL_UNSIGNED_BYTE, coverage.data());

    const auto pair = [](int x, int y) { return Vec2{static_cast<float>(x), static_cast<float>(y)}; };
    glyph = {pair(left, top), pair(width, height), pair(next_x_, next_y_), glyph.advance};
    next_x_ += width + 1;
    row_end_ = std::max(row_end_, next_y_ + height + 1);
    return glyph;
}

} // namespace tickyard
