#pragma once

#include "render/font.h"
#include "render/gpu_cache.h"
#include "render/large_images.h"
#include "sim/lens.h"

namespace tickyard {

/// Real pixels to one of an overlay's.
inline float overlay_scale(Size size) {
    return std::min(static_cast<float>(size.width) / 1280, static_cast<float>(size.height) / 720);
}

/// Draws all that is flat into the bound framebuffer, in order. A new batch starts where the picture changes, or where
/// a simpler shader would do for many pixels: a software renderer pays for all that a shader can do.
class OverlayPainter {
public:
    explicit OverlayPainter(int largest_side) : largest_side_(largest_side) {}

    /// A flat game's sprites and lines, then the labels, and then the overlays at `scale` pixels to one of theirs.
    void paint(const Scene& scene, const Lens& lens, Size size, float scale);

private:
    /// A panel's corners say where they are within it; a glyph's, where they are in the atlas.
    struct Corner {
        Vec2 position;
        Vec2 inside;
        Colour colour;
        /// Zero for a glyph.
        Vec2 half_size;
        float radius;
        /// In the batch's picture, if `pictured` is 1.
        Vec2 texel;
        float pictured;
    };

    struct Batch {
        /// Among the indices.
        std::size_t first;
        std::shared_ptr<const Image> image;
        bool smooth;
        /// It stays inside a flat game's picture.
        bool clipped;
        /// It is only rectangles on whole pixels, and all show the picture if there is one.
        bool plain;
        /// In pixels.
        float area;
    };

    /// Where anchors and offsets lead, in real pixels.
    struct Frame {
        Vec2 corner;
        Vec2 size;
        float scale = 1;
        bool clipped = false;
    };

    std::size_t index_count() const { return corners_.size() / 4 * 6; }
    Vec2 place(ScreenPoint point) const;
    const gl::Program& program(const Batch& batch);
    void use(const std::shared_ptr<const Image>& image, bool smooth, bool plain, float area);
    /// Only the part between two shares of its width and height.
    void add_quad(const Corner& top_left, Vec2 size, float angle = 0, Vec2 texels = {}, Vec2 from = {},
                  Vec2 to = {1, 1});
    void add(const Overlay& overlay);
    void add(const Panel& panel);
    void add(const Text& text);
    void add_flat_world(const Scene& scene, const Lens& lens);
    void add_labels(const Scene& scene, const Lens& lens, float scale);
    void draw_batches(const Lens& lens, Size size);

    int largest_side_;
    std::array<std::optional<gl::Program>, 6> programs_;
    gl::Geometry geometry_{2, 2, 4, 3, 3};
    GlyphAtlas font_;
    GpuCache<Image, gl::Texture> textures_;
    GpuCache<Image, gl::Texture> smooth_textures_;
    GpuCache<Image, std::vector<ImageTile>> tiles_;
    Frame frame_;
    /// Four for each quad.
    std::vector<Corner> corners_;
    /// Two triangles for each, for as many as there have ever been.
    std::vector<std::uint32_t> indices_;
    std::vector<Batch> batches_;
};

/// Limits drawing to a flat game's picture.
void scissor_to_picture(const Lens& lens);

} // namespace tickyard
