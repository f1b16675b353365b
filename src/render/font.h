#pragma once

#include "render/gl.h"

#include <map>
#include <memory>

struct stbtt_fontinfo; // NOLINT(readability-identifier-naming)

namespace tickyard {

/// Letters drawn into one texture as they are first needed, at the very size that they are shown.
class GlyphAtlas {
public:
    static constexpr int atlas_side = 1024;

    struct Glyph {
        /// From the pen, on the baseline, to its top left.
        Vec2 offset;
        Vec2 size;
        /// Its top left in the atlas, in pixels.
        Vec2 place;
        float advance = 0;
    };

    GlyphAtlas();
    ~GlyphAtlas();
    GlyphAtlas(const GlyphAtlas&) = delete;
    GlyphAtlas& operator=(const GlyphAtlas&) = delete;

    const Glyph& glyph(char32_t character, int pixels);

    /// Starts the atlas afresh if it is filling up. Glyphs from before are then no good, so call it between frames.
    void make_room();

    GLuint atlas() const { return atlas_.name(); }

private:
    void clear();

    std::unique_ptr<stbtt_fontinfo> face_;
    gl::Texture atlas_;
    std::map<std::pair<char32_t, int>, Glyph> glyphs_;
    /// Glyphs are packed in rows: where the next one goes, and where the next row does.
    int next_x_ = 0;
    int next_y_ = 0;
    int row_end_ = 0;
};

} // namespace tickyard
