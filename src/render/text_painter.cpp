#include "render/text_painter.h"

#include "ui/font.h"

namespace tickyard {

void TextPainter::start_frame() {
    if (std::erase_if(fonts_, [](const auto& font) { return font.expired(); }) > 0) {
        quads_.atlas().clear();
        lines_.clear();
    }
}

const std::vector<Glyph>& TextPainter::shaped(const Text& text) {
    constexpr std::size_t most_lines = 4096;
    if (text.font) {
        fonts_.insert(text.font);
    }
    auto& lines = lines_[text.font.get()];
    if (lines.size() > most_lines) {
        lines.clear();
    }
    const auto [line, added] = lines.try_emplace(text.text);
    if (added) {
        line->second = glyphs_of(text.text, text.font.get());
    }
    return line->second;
}

const GlyphAtlas::Entry& TextPainter::entry_for(const GlyphAtlas::Key& key) {
    if (const GlyphAtlas::Entry* entry = quads_.atlas().find(key)) {
        return *entry;
    }
    quads_.flush();
    quads_.atlas().clear();
    return *quads_.atlas().find(key);
}

void TextPainter::add(const Text& text, const Warp& warp, float scale) {
    const Font& font = font_or_built_in(text.font.get());
    const float pixels = std::min(std::max(1.0f, std::round(text.size * scale)), largest_size);
    const std::vector<Glyph>& glyphs = shaped(text);
    float width = 0;
    for (const Glyph& glyph : glyphs) {
        width += glyph.advance * pixels;
    }
    Vec2 start = warp.pivot + Vec2{-width * static_cast<float>(text.align) / 2, font.middle * pixels};
    start = font.crisp ? rounded(start) : start;

    const auto write = [&](Vec2 pen, Colour colour, float rim) {
        for (const Glyph& glyph : glyphs) {
            const Vec2 at = pen + glyph.offset * pixels;
            pen.x += glyph.advance * pixels;
            if (glyph.cluster >= text.shown) {
                continue;
            }
            const GlyphAtlas::Entry& entry =
                entry_for({glyph.font, glyph.id, static_cast<int>(pixels),
                           static_cast<int>(std::min<float>(GlyphAtlas::widest_rim, rim))});
            if (entry.size != Vec2{}) {
                quads_.use(nullptr, false, false, entry.size.x * entry.size.y);
                quads_.add({(warp.is_none() ? rounded(at) : at) + entry.offset, 0, entry.place, colour, {}, 0},
                           entry.size, warp);
            }
        }
    };
    const float edge = std::max(std::round(pixels / static_cast<float>(font.crisp ? font.pixel_size : 24)), 1.0f);
    const float strength = text.colour.a * text.colour.a;
    if (text.outline > 0) {
        const Colour& rim = text.outline_colour;
        write(start, {rim.r, rim.g, rim.b, rim.a * strength}, std::max(std::round(text.outline * scale), 1.0f));
    } else if (text.outlined && font.crisp) {
        write(start, {0.04f, 0.05f, 0.08f, strength}, edge);
    } else if (text.outlined) {
        for (const Vec2 way : {Vec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}}) {
            write(start + way * edge, {0.04f, 0.05f, 0.08f, 0.6f * strength}, 0);
        }
    }
    write(start, text.colour, 0);
}

} // namespace tickyard
