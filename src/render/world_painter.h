#pragma once

#include "render/gl.h"
#include "render/gpu_cache.h"
#include "tickyard/sim/scene.h"

namespace tickyard {

/// Draws the 3D part of a scene into the bound framebuffer.
class WorldPainter {
public:
    /// `anisotropy` is the most samples to take along a slanting texture; 1 is plain trilinear filtering.
    explicit WorldPainter(float anisotropy);

    void paint(const Scene& scene, Size size);

private:
    void paint_draws(std::span<const Draw* const> draws, const Scene& scene);
    void paint_shadows(const Scene& scene);

    float anisotropy_;
    gl::Program surface_;
    gl::Program shadow_;
    gl::Geometry shadow_ground_{3};
    std::shared_ptr<const Image> white_;
    GpuCache<Mesh, gl::Geometry> meshes_;
    GpuCache<Image, gl::Texture> textures_;
};

} // namespace tickyard
