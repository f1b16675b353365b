#pragma once

#include "render/light_map.h"
#include "render/panel_painter.h"
#include "render/quality.h"

namespace tickyard {

/// Real pixels to one of an overlay's.
struct OverlayScale {
    /// At this, 1280 x 720 just fits the screen.
    float usual = 1;
    /// Below this, text is too small to read.
    float least = 0;

    explicit OverlayScale(Size size, float least_scale = 0)
        : usual(std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 720)),
          least(least_scale) {}

    /// Of an overlay that fits any screen.
    float legible() const { return std::max(usual, least); }

    float of(const Overlay& overlay, Vec2 screen) const {
        return std::max(usual, std::min({least, screen.x / std::max(overlay.least_screen.x, 1.0f),
                                         screen.y / std::max(overlay.least_screen.y, 1.0f)}));
    }
};

/// Draws all that is flat into the bound framebuffer, in order.
class OverlayPainter {
public:
    explicit OverlayPainter(Quality quality)
        : quads_(quality.fills_rectangles), panels_(quads_, quality.largest_side) {}

    /// Call it once for each picture, however many panes that has.
    void start_frame();

    /// Among a 3D world whose depths are in the framebuffer.
    void paint_billboards(const Scene& scene, const Lens& lens, Size size);

    /// A flat game's sprites and lines, then the labels, and then the overlays.
    void paint(const Scene& scene, const Lens& lens, Size size, OverlayScale scale);

    const std::optional<Error>& shader_fault() const { return quads_.shader_fault(); }

private:
    void add_flat_world(const Scene& scene, const Lens& lens, Size size);
    void add_labels(const Scene& scene, const Lens& lens, OverlayScale scale);

    QuadBatcher quads_;
    PanelPainter panels_;
    LightMap light_map_;
};

} // namespace tickyard
