#pragma once

#include "formats/font.h"
#include "render/gl.h"

#include <compare>
#include <map>

namespace tickyard {

/// Glyphs, drawn into one texture as they are first needed, at the very size that they are shown.
class GlyphAtlas {
public:
    static constexpr int side = 2048;
    static constexpr int widest_rim = 64;

    struct Key {
        const Font* font = nullptr;
        std::uint32_t glyph = 0;
        /// To the em.
        int pixels = 0;
        /// Above 0, it is the glyph's white silhouette, grown by so many pixels.
        int rim = 0;

        auto operator<=>(const Key&) const = default;
    };

    struct Entry {
        /// From the pen, on the baseline, to its top left.
        Vec2 offset;
        Vec2 size;
        /// Its top left in the atlas, in pixels.
        Vec2 place;
    };

    GlyphAtlas();

    /// Null if there is no room for it. An empty atlas has room for any.
    const Entry* find(const Key& key);

    /// Whatever uses its entries must have been drawn.
    void clear();

    GLuint texture() const { return texture_.name(); }

private:
    gl::Texture texture_;
    std::map<Key, Entry> entries_;
    /// Glyphs are packed in rows: where the next one goes, and where the next row does.
    int next_x_ = 0;
    int next_y_ = 0;
    int row_end_ = 0;
};

} // namespace tickyard
