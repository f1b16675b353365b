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

    /// Notes where something will be drawn into it, until it is aimed again.
    void add_caster(const Bounds& box);

    /// Whether the shadow of a caster might fall on something.
    bool may_shade(const Bounds& box) const;

    /// Gives a shader `sun_place`, which takes an offset from the camera to (-1..1) on each axis.
    static std::string_view shader();
    void set_uniforms(const gl::Program& program) const;

    /// Binds and clears it, for drawing into.
    void begin() const;

    GLuint texture() const { return texture_.name(); }

private:
    /// Casters are noted on a coarse grid over the square.
    static constexpr std::size_t grid_side = 64;

    /// The cells of that grid that a box lies over.
    struct Cells {
        std::size_t first_row = 0;
        std::size_t end_row = 0;
        std::uint64_t columns = 0;
    };

    Cells cells_under(const Bounds& box) const;

    int side_;
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
    /// Across the square, and along the light.
    std::array<Vec3, 3> axes_;
    Vec3 centre_;
    Vec3 camera_;
    Vec3 half_;
    /// For each row of the grid, a bit for each cell that has a caster.
    std::array<std::uint64_t, grid_side> casters_{};
};

} // namespace tickyard
