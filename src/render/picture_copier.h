#pragma once

#include "render/gl.h"

namespace tickyard {

/// Copies a texture to the window by drawing it. Mesa's software renderer has a fast path for that, if the texture's
/// bytes are in the order BGRA, and takes a third as long as it does for glBlitFramebuffer.
class PictureCopier {
public:
    PictureCopier();

    /// Binds the window's framebuffer.
    void copy(const gl::Texture& picture, Size size) const;

private:
    gl::Program program_;
    gl::Geometry square_{2};
};

} // namespace tickyard
