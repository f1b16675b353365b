#pragma once

#include "render/large_images.h"
#include "render/text_painter.h"

namespace tickyard {

/// Turns panels and texts into quads, with all their effects.
class PanelPainter {
public:
    /// Where anchors and offsets lead, in real pixels, and what holds for all that is drawn there.
    struct Frame {
        Vec2 corner;
        Vec2 size;
        float scale = 1;
        Rect clip;
        /// It is a flat game's picture, where rectangles lie on whole pixels.
        bool snapped = false;
        /// See `QuadBatcher::State`.
        GLuint light = 0;
        float depth = 0;
    };

    PanelPainter(QuadBatcher& quads, int largest_side) : quads_(quads), text_(quads), largest_side_(largest_side) {}

    void start_frame();
    void enter(const Frame& frame);

    void add(const Overlay& overlay);
    void add(const Panel& panel);

private:
    using Corner = QuadBatcher::Corner;

    Vec2 place(ScreenPoint point) const;
    QuadBatcher::State state_for(const Effects* effects) const;
    void set_state(const Panel& panel);
    void add(const Text& text, Vec2 at, const Effects* effects);
    void add_backdrop(const Effects& effects);
    void add_polygon(const Panel& panel, const Warp& warp, float scale);
    void add_slices(const Panel& panel, const Corner& top_left, const Warp& warp, float scale, bool plain);
    void add_piece(const Panel& panel, Corner top_left, Vec2 size, Vec2 texels, const Warp& warp, bool plain);

    QuadBatcher& quads_;
    TextPainter text_;
    int largest_side_;
    GpuCache<Image, std::vector<ImageTile>> tiles_;
    Frame frame_;
    /// The effects, or the lack of them, that the batcher's state is known to be for.
    std::optional<const Effects*> state_of_;
};

} // namespace tickyard
