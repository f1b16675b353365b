#pragma once

#include "render/gpu_cache.h"
#include "render/quality.h"
#include "render/shadow_map.h"

namespace tickyard {

/// Draws a scene's meshes. Those that share a mesh and a texture go to the driver as one.
class SurfacePainter {
public:
    explicit SurfacePainter(Quality quality);

    /// Sorts what is in sight, and draws the sun's shadows. It leaves the framebuffer bound, but not the viewport.
    void prepare(const Scene& scene, const Lens& lens);

    void paint_solid() { paint(solid_); }
    void paint_see_through() { paint(see_through_); }

private:
    struct Picture {
        gl::Texture texture;
        /// Some of it is transparent, and is left out.
        bool has_holes;
    };

    /// One draw, as the shaders get it.
    struct Instance {
        Vec3 translation;
        float sunlight;
        Rotation rotation;
        Vec3 scale;
        float by_metre;
        Colour tint;
        Vec2 texture_corner;
        Vec2 texture_size;
    };

    struct Batch {
        const Draw* like;
        std::size_t first;
        std::size_t count;
        unsigned features;
    };

    /// A shader pays for what it can do even when it does not, so each batch gets the least that will serve.
    enum Feature : std::uint8_t { textured = 1, holes = 2, shadows = 4, lights = 8 };

    unsigned lighting_of(const Draw& draw) const;
    std::vector<Batch> batches_of(std::span<const Draw* const> draws);
    void cast_shadows(std::span<const Batch> casters);
    void choose_lights();
    const gl::Program& program(unsigned features);
    const Picture& picture_of(const Draw& draw);
    void paint(std::span<const Batch> batches);
    void draw(const Batch& batch);

    Quality quality_;
    std::array<std::optional<gl::Program>, 16> programs_;
    std::optional<gl::Program> caster_;
    std::optional<ShadowMap> shadow_map_;
    gl::Buffer instance_buffer_;
    std::shared_ptr<const Image> white_;
    GpuCache<Mesh, gl::Geometry> meshes_;
    GpuCache<Image, Picture> textures_;

    // For one frame.
    const Scene* scene_ = nullptr;
    std::optional<Lens> lens_;
    bool any_shadows_ = false;
    unsigned programs_set_ = 0;
    std::vector<const Light*> lights_;
    std::vector<Instance> instances_;
    std::vector<Batch> solid_;
    std::vector<Batch> see_through_;
};

} // namespace tickyard
