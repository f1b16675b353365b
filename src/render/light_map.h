#pragma once

#include "render/gl.h"
#include "sim/lens.h"

namespace tickyard {

/// The light on each part of a flat world: the ambient light, and a soft disc for each point light. It holds half of
/// each, so that lights can make things up to twice as bright.
class LightMap {
public:
    /// Returns a texture that covers the screen, and leaves the same framebuffer bound.
    GLuint paint(const Scene& scene, const Lens& lens, Size size);

private:
    std::optional<gl::Program> program_;
    gl::Geometry discs_{2, 2, 3};
    gl::RenderTexture map_;
};

} // namespace tickyard
