#pragma once

#include "render/gl.h"
#include "sim/lens.h"

namespace tickyard {

/// Defines `sky_towards(direction)`, which fog blends into as well.
std::string_view sky_shader();
void set_sky_uniforms(const gl::Program& program, const Atmosphere& air);

/// Draws the sky above the horizon, wherever nothing has been drawn. Below it, the sky is the horizon's colour.
class SkyPainter {
public:
    SkyPainter();

    void paint(const Atmosphere& air, const Lens& lens) const;

private:
    gl::Program program_;
    gl::Geometry dome_{3};
};

} // namespace tickyard
