#pragma once

#include "render/gl.h"
#include "render/gpu_cache.h"
#include "sim/lens.h"

namespace tickyard {

/// Draws the 3D part of a scene into the bound framebuffer.
class WorldPainter {
public:
    /// `anisotropy` is the most samples to take along a slanting texture; 1 is plain trilinear filtering.
    explicit WorldPainter(float anisotropy);

    void paint(const Scene& scene, Size size);

private:
    struct Picture {
        gl::Texture texture;
        /// Some of it is transparent, and is left out.
        bool has_holes;
    };

    const Picture& picture_of(const Draw& draw);
    void paint_draws(std::span<const Draw* const> draws, const Scene& scene);
    void paint_lines(const Scene& scene, const Lens& lens);
    void paint_shadows(const Scene& scene);

    float anisotropy_;
    gl::Program surface_;
    /// Apart, since a shader that can leave pixels out is slower even when it does not.
    gl::Program holed_surface_;
    gl::Program shadow_;
    gl::Program line_;
    gl::Geometry ribbons_{3, 4};
    gl::Geometry shadow_ground_{3};
    std::shared_ptr<const Image> white_;
    GpuCache<Mesh, gl::Geometry> meshes_;
    GpuCache<Image, Picture> textures_;
};

} // namespace tickyard
