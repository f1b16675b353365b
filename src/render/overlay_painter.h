#pragma once

#include "render/font.h"
#include "sim/lens.h"

namespace tickyard {

/// Real pixels to one of an overlay's.
inline float overlay_scale(Size size) {
    return std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 720);
}

/// Draws panels and text into the bound framebuffer.
class OverlayPainter {
public:
    OverlayPainter();

    /// Its labels, and then its overlays.
    void paint(const Scene& scene, const Lens& lens, Size size);

private:
    /// A panel's corners say where they are within it; a glyph's, where they are in the atlas.
    struct Corner {
        Vec2 position;
        Vec2 inside;
        Colour colour;
        /// Zero for a glyph.
        Vec2 half_size;
        float radius;
    };

    Vec2 place(ScreenPoint point) const;
    void add_quad(Corner top_left, Vec2 size, float angle = 0);
    void add(const Overlay& overlay);
    void add(const Panel& panel);
    void add(const Text& text);

    gl::Program program_;
    gl::Geometry geometry_{2, 2, 4, 3};
    Font font_;
    Size size_;
    /// While a label is added: what stands in for its anchors.
    std::optional<Vec2> pin_;
    std::vector<Corner> corners_;
};

} // namespace tickyard
