#pragma once

#include "render/quad_batcher.h"

#include <set>

namespace tickyard {

/// Turns lines of text into quads.
class TextPainter {
public:
    /// Pixels to the em. Larger text is drawn at this size, and then stretched.
    static constexpr float largest_size = 400;

    explicit TextPainter(QuadBatcher& quads) : quads_(quads) {}

    /// Lets go of the fonts that have gone. No quads may be waiting.
    void start_frame();

    /// At the warp's pivot, with `scale` real pixels to one of its units.
    void add(const Text& text, const Warp& warp, float scale);

private:
    const std::vector<Glyph>& shaped(const Text& text);
    const GlyphAtlas::Entry& entry_for(const GlyphAtlas::Key& key);

    QuadBatcher& quads_;
    /// Those that the atlas and the lines know by their addresses.
    std::set<std::weak_ptr<const Font>, std::owner_less<>> fonts_;
    std::map<const Font*, std::map<std::string, std::vector<Glyph>>> lines_;
};

} // namespace tickyard
