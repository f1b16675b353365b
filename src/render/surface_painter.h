#pragma once

#include "render/computed_grid.h"
#include "render/gpu_cache.h"
#include "render/occlusion.h"
#include "render/quality.h"
#include "render/shadow_map.h"

#include <set>

namespace tickyard {

/// Draws a scene's meshes. Those that share a mesh and a texture go to the driver as one.
class SurfacePainter {
public:
    explicit SurfacePainter(Quality quality);

    /// Sorts what is in sight, and draws the sun's shadows. It leaves the framebuffer bound, but not the viewport.
    void prepare(const Scene& scene, const Lens& lens);

    void paint_solid() { paint(solid_); }
    void paint_see_through();

    /// The graphics card's copy of a picture.
    const gl::Texture& texture_of(const std::shared_ptr<const Image>& image) { return picture_of(image).texture; }

private:
    struct Picture {
        gl::Texture texture;
        float least_alpha;
        /// If the shader can work it out.
        std::optional<GridPaint> grid;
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
        Vec3 lamplight;
        float unused;
        Vec3 to_lamps;
        float also_unused;
    };

    struct Batch {
        const Draw* like;
        std::size_t first;
        std::size_t count;
        unsigned features;
        /// If only some of the mesh is drawn, which of `patch_indices_` that takes.
        std::size_t first_index = 0;
        std::size_t index_count = 0;
    };

    unsigned lighting_of(const Bounds& box) const;
    std::vector<Batch> batches_of(std::span<const Draw* const> draws);
    std::vector<Batch> without_hidden(std::span<const Batch> batches);
    void add_parts(const Batch& whole, std::span<const MeshPatch* const> seen, std::vector<Batch>& parts);
    void cast_shadows(std::span<const Batch> casters);
    void choose_lights();
    const gl::Program& use_program(unsigned features, const Draw& like);
    void set_frame_uniforms(const gl::Program& program, unsigned features) const;
    const Picture& picture_of(const std::shared_ptr<const Image>& texture);
    bool has_holes(const Draw& draw);
    void paint(std::span<const Batch> batches);
    void draw(const Batch& batch);

    Quality quality_;
    /// By their features.
    std::map<unsigned, gl::Program> programs_;
    std::optional<ShadowMap> shadow_map_;
    gl::Buffer instance_buffer_;
    gl::IndexBuffer patch_buffer_;
    OcclusionCuller culler_;
    std::shared_ptr<const Image> white_;
    GpuCache<Mesh, gl::Geometry> meshes_;
    GpuCache<Mesh, PatchedMesh> patches_;
    GpuCache<Image, Picture> textures_;
    GpuCache<Skeleton, gl::Texture> skeletons_;

    // For one frame.
    const Scene* scene_ = nullptr;
    std::optional<Lens> lens_;
    bool any_shadows_ = false;
    std::set<unsigned> programs_set_;
    std::vector<const Light*> lights_;
    std::vector<Instance> instances_;
    std::vector<std::uint32_t> patch_indices_;
    std::vector<Batch> solid_;
    std::vector<Batch> see_through_;
    std::vector<Batch> fading_;
};

} // namespace tickyard
