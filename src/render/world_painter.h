#pragma once

#include "render/sky.h"
#include "render/surface_painter.h"

namespace tickyard {

/// Draws the 3D part of a scene into the bound framebuffer.
class WorldPainter {
public:
    explicit WorldPainter(Quality quality);

    void paint(const Scene& scene, const Lens& lens, Size size);

private:
    void paint_lines(const Scene& scene, const Lens& lens);
    void paint_shadows(const Scene& scene);

    SurfacePainter surfaces_;
    SkyPainter sky_;
    gl::Program shadow_;
    gl::Program line_;
    gl::Geometry ribbons_{3, 4};
    gl::Geometry shadow_ground_{3};
};

} // namespace tickyard
