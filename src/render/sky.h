#pragma once

#include "render/gl.h"
#include "sim/lens.h"

namespace tickyard {

/// Defines `sky_towards(direction)`, which fog blends into as well.
std::string_view sky_shader();
void set_sky_uniforms(const gl::Program& program, const Atmosphere& air);

/// Draws the sky wherever nothing has been drawn. With no panorama, it is the horizon's colour below the horizon.
class SkyPainter {
public:
    SkyPainter();

    void paint(const Atmosphere& air, const Lens& lens, const gl::Texture* panorama);

private:
    gl::Program gradient_;
    gl::Program panorama_;
    gl::Geometry cover_{3};
};

} // namespace tickyard
