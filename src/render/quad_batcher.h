#pragma once

#include "render/glyph_atlas.h"
#include "render/quad_programs.h"
#include "ui/rect.h"

namespace tickyard {

inline Vec2 rounded(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

/// A turn or a stretch about a point, in real pixels.
struct Warp {
    Vec2 pivot;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};

    bool is_none() const { return x_axis == Vec2{1, 0} && y_axis == Vec2{0, 1}; }
    Vec2 arm(Vec2 offset) const { return x_axis * offset.x + y_axis * offset.y; }
    Vec2 operator()(Vec2 point) const { return pivot + arm(point - pivot); }
};

/// Collects quads, and draws them in order with few calls. A new batch starts where the state or the picture changes,
/// or where a simpler shader would do for many pixels.
class QuadBatcher {
public:
    /// A panel's corners say where they are within it; a glyph's, where they are in the atlas.
    struct Corner {
        Vec2 position;
        float depth;
        Vec2 inside;
        Colour colour;
        /// Zero for a glyph.
        Vec2 half_size;
        float radius;
        /// In the batch's picture, if `pictured` is 1.
        Vec2 texel;
        /// Below 0, the width of a rim.
        float pictured;
    };

    struct State {
        /// In real pixels.
        Rect clip;
        BlendMode blend = BlendMode::normal;
        Colour flash{1, 1, 1, 0};
        /// A texture that covers the screen with half of the light, or 0.
        GLuint light = 0;
        /// See `QuadFeatures`.
        bool filtered = false;
        /// Its picture is what has been drawn so far.
        bool backdrop = false;
        ShaderCall shader;
        /// The texels that the shader's `uv` runs across, and its `size`.
        Rect frame;
        Vec2 frame_size;

        bool operator==(const State&) const = default;
    };

    /// See `Quality::fills_rectangles`.
    explicit QuadBatcher(bool fills_rectangles) : fills_rectangles_(fills_rectangles) {}

    /// Lets go of what no scene uses any more.
    void start_frame();

    /// For drawing into the bound framebuffer.
    void begin(Size size, bool depth_tested);

    /// Both hold for the quads that follow, and `use` must come after any `set` or `flush`. `area` is in pixels.
    void set(State state);
    void use(const std::shared_ptr<const Image>& image, bool smooth, bool plain, float area);

    /// Only the part between two shares of its width and height.
    void add(const Corner& top_left, Vec2 size, const Warp& warp, Vec2 texels = {}, Vec2 from = {}, Vec2 to = {1, 1});
    void add(const std::array<Corner, 4>& corners);

    /// Draws all that has been added.
    void flush();

    float height() const { return static_cast<float>(size_.height); }
    GlyphAtlas& atlas() { return atlas_; }
    const std::optional<Error>& shader_fault() const { return programs_.fault(); }

private:
    struct Batch {
        /// Among the indices.
        std::size_t first;
        std::size_t state;
        std::shared_ptr<const Image> image;
        bool smooth;
        bool plain;
        float area;
        bool tinted = false;
    };

    std::size_t index_count() const { return corners_.size() / 4 * 6; }
    GLuint texture_of(const Batch& batch);
    void prepare(const Batch& batch);

    bool fills_rectangles_;
    QuadPrograms programs_;
    gl::Geometry geometry_{3, 2, 4, 3, 3};
    GlyphAtlas atlas_;
    gl::RenderTexture backdrop_;
    GpuCache<Image, gl::Texture> textures_;
    GpuCache<Image, gl::Texture> smooth_textures_;
    Size size_;
    bool depth_tested_ = false;
    /// The last is the present one.
    std::vector<State> states_{State{}};
    /// Four for each quad.
    std::vector<Corner> corners_;
    /// Two triangles for each, for as many as there have ever been.
    std::vector<std::uint32_t> indices_;
    std::vector<Batch> batches_;
};

} // namespace tickyard
