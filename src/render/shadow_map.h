#pragma once

#include "render/gl.h"
#include "sim/lens.h"

#include <array>

namespace tickyard {

/// The depth of things as the sun sees them, over a square in front of the camera.
class ShadowMap {
public:
    explicit ShadowMap(int side);

    /// Chooses the square.
    void aim(const Scene& scene, const Lens& lens);

    /// Whether something might throw a shadow into it.
    bool covers(const Bounds& box) const;

    /// Gives a shader `sun_place`, which takes an offset from the camera to (-1..1) on each axis.
    static std::string_view shader();
    void set_uniforms(const gl::Program& program) const;

    /// Binds and clears it, for drawing into.
    void begin() const;

    GLuint texture() const { return texture_.name(); }

private:
    int side_;
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    /// Across the square, and along the light.
    std::array<Vec3, 3> axes_;
    Vec3 centre_;
    Vec3 camera_;
    Vec3 half_;
};

} // namespace tickyard
