#pragma once

#include "render/overlay_painter.h"
#include "render/picture_copier.h"
#include "render/world_painter.h"

#include <optional>

namespace tickyard {

/// Scene to pixels, on whichever OpenGL ES 3 context is current. It draws into a picture of its own, so it needs no
/// window.
class Renderer {
public:
    explicit Renderer(Quality quality);

    /// Leaves the picture bound, for anything else that is to be drawn on it. Throws an Error if it is too large.
    /// `least_scale` is `OverlayScale::least`.
    void draw(const Scene& scene, Size size, float least_scale = 0);

    /// The same with the screen split: two panes side by side, or up to four in quarters. The overlays go over all.
    void draw(std::span<const Scene> panes, std::vector<Overlay> overlays, Size size, float least_scale = 0);

    /// What was wrong with a game's shader in the last picture. That was drawn without the shader.
    const std::optional<Error>& shader_fault() const { return overlay_.shader_fault(); }

    /// Copies the last picture to the window's framebuffer.
    void present() const;

    Image read_pixels() const;

private:
    struct Target {
        Size size;
        gl::Framebuffer framebuffer;
        /// The same colours without the depth. Only then does llvmpipe fill an upright quad as one rectangle.
        gl::Framebuffer flat;
        /// Its colours are in one of these two.
        gl::Renderbuffer colour;
        gl::Texture texture;
        gl::Renderbuffer depth;

        Target(Size pixels, int samples, bool as_texture);

        /// To a framebuffer, with its bottom left corner so far from that one's.
        void copy_to(GLuint other, int x = 0, int y = 0) const;
    };

    /// Binds it, first making it anew if it is of another size.
    const Target& fit(std::unique_ptr<Target>& target, Size size, int samples = 0) const;

    void paint(const Scene& scene, const Target& target, OverlayScale scale);

    Quality quality_;
    std::unique_ptr<Target> picture_;
    std::unique_ptr<Target> pane_;
    std::unique_ptr<Target> multisampled_;
    std::optional<PictureCopier> copier_;
    WorldPainter world_;
    OverlayPainter overlay_;
};

} // namespace tickyard
