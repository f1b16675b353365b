#pragma once

#include "render/overlay_painter.h"
#include "render/world_painter.h"

#include <optional>

namespace tickyard {

/// Scene to pixels, on whichever OpenGL ES 3 context is current. It draws into a picture of its own, so it needs no
/// window.
class Renderer {
public:
    explicit Renderer(Quality quality);

    /// Leaves the picture bound, for anything else that is to be drawn on it. Throws an Error if it is too large.
    void draw(const Scene& scene, Size size);

    /// Copies the last picture to the window's framebuffer.
    void present() const;

    Image read_pixels() const;

private:
    struct Target {
        gl::Framebuffer framebuffer;
        gl::Renderbuffer colour;
        gl::Renderbuffer depth;

        Target(Size size, int samples);
    };

    void copy(GLuint from, GLuint to) const;

    Quality quality_;
    Size size_;
    std::unique_ptr<Target> picture_;
    std::unique_ptr<Target> multisampled_;
    WorldPainter world_;
    OverlayPainter overlay_;
};

} // namespace tickyard
