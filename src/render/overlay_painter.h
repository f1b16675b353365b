#pragma once

#include "render/light_map.h"
#include "render/panel_painter.h"
#include "render/quality.h"

namespace tickyard {

/// Real pixels to one of an overlay's.
inline float overlay_scale(Size size) {
    return std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 720);
}

/// Draws all that is flat into the bound framebuffer, in order.
class OverlayPainter {
public:
    explicit OverlayPainter(Quality quality)
        : quads_(quality.fills_rectangles), panels_(quads_, quality.largest_side) {}

    /// Call it once for each picture, however many panes that has.
    void start_frame();

    /// Among a 3D world whose depths are in the framebuffer.
    void paint_billboards(const Scene& scene, const Lens& lens, Size size);

    /// A flat game's sprites and lines, then the labels, and then the overlays at `scale` pixels to one of theirs.
    void paint(const Scene& scene, const Lens& lens, Size size, float scale);

    const std::optional<Error>& shader_fault() const { return quads_.shader_fault(); }

private:
    void add_flat_world(const Scene& scene, const Lens& lens, Size size);
    void add_labels(const Scene& scene, const Lens& lens, float scale);

    QuadBatcher quads_;
    PanelPainter panels_;
    LightMap light_map_;
};

} // namespace tickyard
