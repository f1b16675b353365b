#include "render/overlay_painter.h"

#include "core/text.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard {
namespace {

constexpr std::string_view overlay_vertex_shader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 inside;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 shape;
layout(location = 4) in vec3 texel;
uniform vec2 screen;
out vec3 v_texel;
out vec2 v_inside;
out vec4 v_colour;
out vec3 v_shape;
void main() {
    v_inside = inside;
    v_colour = colour;
    v_shape = shape;
    v_texel = texel;
    gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

constexpr std::string_view overlay_fragment_parts = R"(
uniform sampler2D atlas, picture;
in vec3 v_texel;
in vec2 v_inside;
in vec4 v_colour;
in vec3 v_shape;
out vec4 pixel;
vec4 crisp() { return texelFetch(picture, clamp(ivec2(v_texel.xy), ivec2(0), textureSize(picture, 0) - 1), 0); }
vec4 painted() {
    vec4 paint = texture(picture, v_texel.xy / vec2(textureSize(picture, 0)), -0.5);
    return vec4(paint.rgb / max(paint.a, 0.004), paint.a);
}
vec4 cut_out() {
    vec2 beyond = abs(v_inside) - v_shape.xy + v_shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - v_shape.z;
    float hole = v_texel.z < 0.0 ? clamp(0.5 - outside + v_texel.z, 0.0, 1.0) : 0.0;
    return vec4(1.0, 1.0, 1.0, v_shape.x > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) - hole : texelFetch(atlas, ivec2(v_inside), 0).r);
}
)";

/// Up to this many pixels, shading them dearly costs less than another batch would.
constexpr float small_area = 16'000;

Vec2 rounded(Vec2 point) {
    return {std::round(point.x), std::round(point.y)};
}

/// The part of a stretch that lies between two bounds, as shares of its length, which may be negative.
std::pair<float, float> shares_within(float start, float length, float low, float high) {
    if (length == 0) {
        return {0.0f, start >= low && start < high ? 1.0f : 0.0f};
    }
    const float a = std::clamp((low - start) / length, 0.0f, 1.0f);
    const float b = std::clamp((high - start) / length, 0.0f, 1.0f);
    return {std::min(a, b), std::max(a, b)};
}

gl::Texture upload(const Image& image) {
    gl::Texture texture;
    glBindTexture(GL_TEXTURE_2D, texture.name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return texture;
}

/// Weighted by alpha, so that the colour of clear pixels does not bleed into edges.
gl::Texture upload_smooth(const Image& image) {
    Image weighted = image;
    for (std::size_t at = 0; at < weighted.pixels.size(); ++at) {
        const int alpha = at % 4 == 3 ? 255 : image.pixels[at | 3];
        weighted.pixels[at] = static_cast<std::uint8_t>((image.pixels[at] * alpha + 127) / 255);
    }
    gl::Texture texture = upload(weighted);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

} // namespace

void scissor_to_picture(const Lens& lens) {
    const auto whole = [](float pixels) { return static_cast<GLint>(pixels); };
    glEnable(GL_SCISSOR_TEST);
    glScissor(whole(lens.picture_corner.x), whole(lens.screen.y - lens.picture_corner.y - lens.picture_size.y),
              whole(lens.picture_size.x), whole(lens.picture_size.y));
}

const gl::Program& OverlayPainter::program(const Batch& batch) {
    constexpr std::array<std::string_view, 3> pictures{"vec4(1.0)", "crisp()", "painted()"};
    const std::size_t picture = batch.image ? 1 + batch.smooth : 0;
    std::optional<gl::Program>& made = programs_.at(2 * picture + batch.plain);
    if (!made) {
        const std::string factor =
            batch.plain ? std::string(pictures[picture])
                        : fmt::format("cut_out() * (v_texel.z > 0.0 ? {} : vec4(1.0))", pictures[picture]);
        made.emplace(overlay_vertex_shader,
                     fmt::format("{}void main() {{ pixel = v_colour * {}; }}", overlay_fragment_parts, factor));
    }
    made->use();
    return *made;
}

Vec2 OverlayPainter::place(ScreenPoint point) const {
    return frame_.corner + Vec2{point.anchor.x * frame_.size.x, point.anchor.y * frame_.size.y} +
           point.offset * frame_.scale;
}

void OverlayPainter::use(const std::shared_ptr<const Image>& image, bool smooth, bool plain, float area) {
    if (!batches_.empty() && batches_.back().clipped == frame_.clipped) {
        Batch& last = batches_.back();
        const bool same_picture = last.image == image && (!image || last.smooth == smooth);
        if (same_picture && last.plain == plain) {
            last.area += area;
            return;
        }
        if ((same_picture || !image || !last.image) && last.area + area < small_area) {
            last = {last.first,      image ? image : last.image, image ? smooth : last.smooth, last.clipped, false,
                    last.area + area};
            return;
        }
    }
    batches_.push_back({index_count(), image, smooth, frame_.clipped, plain, area});
}

void OverlayPainter::add_quad(const Corner& top_left, Vec2 size, float angle, Vec2 texels, Vec2 from, Vec2 to) {
    const SinCos turn = angle != 0 ? sin_cos(angle) : SinCos{0, 1};
    for (const Vec2 share : {from, {from.x, to.y}, to, {to.x, from.y}}) {
        const Vec3 arm = turned({size.x * (share.x - 0.5f), size.y * (share.y - 0.5f), 0}, turn);
        Corner& corner = corners_.emplace_back(top_left);
        corner.position = corner.position + size * 0.5f + Vec2{arm.x, arm.y};
        corner.inside = corner.inside + Vec2{size.x * share.x, size.y * share.y};
        corner.texel = corner.texel + Vec2{texels.x * share.x, texels.y * share.y};
    }
}

void OverlayPainter::add(const Overlay& overlay) {
    for (const Panel& panel : overlay.panels) {
        add(panel);
    }
    for (const Text& text : overlay.texts) {
        add(text);
    }
}

void OverlayPainter::add(const Panel& panel) {
    Vec2 corner = place(panel.at);
    Vec2 size = panel.size * frame_.scale;
    // On whole pixels, tiles meet with no seam.
    const bool on_pixels = (frame_.clipped || panel.image) && panel.angle == 0;
    if (on_pixels) {
        size = rounded(corner + size) - rounded(corner);
        corner = rounded(corner);
    }
    const Vec2 half = size * 0.5f;
    if (half.x <= 0 || half.y <= 0) {
        return;
    }
    const bool plain = on_pixels && panel.corner_radius == 0 && panel.outline == 0;
    Corner top_left{corner,
                    half * -1,
                    panel.colour,
                    half,
                    std::min({panel.corner_radius * frame_.scale, half.x, half.y}),
                    panel.source,
                    panel.image ? 1.0f : -panel.outline * frame_.scale};
    if (!panel.image || fits_texture(*panel.image, largest_side_)) {
        use(panel.image, panel.smooth, plain, size.x * size.y);
        add_quad(top_left, size, panel.angle, panel.source_size);
        return;
    }
    for (const ImageTile& tile :
         tiles_.get(panel.image, [&](const Image& image) { return tiles_of(image, largest_side_); })) {
        const auto [left, right] = shares_within(panel.source.x, panel.source_size.x, tile.low.x, tile.high.x);
        const auto [top, bottom] = shares_within(panel.source.y, panel.source_size.y, tile.low.y, tile.high.y);
        if (left < right && top < bottom) {
            top_left.texel = panel.source - tile.corner;
            use(tile.image, panel.smooth, plain, size.x * size.y);
            add_quad(top_left, size, panel.angle, panel.source_size, {left, top}, {right, bottom});
        }
    }
}

void OverlayPainter::add(const Text& text) {
    const int pixels = static_cast<int>(std::clamp(std::round(text.size * frame_.scale), 1.0f, 400.0f));
    std::vector<const GlyphAtlas::Glyph*> glyphs;
    float width = 0;
    for (std::string_view rest = text.text; !rest.empty();) {
        glyphs.push_back(&font_.glyph(take_character(rest).value_or(U'\ufffd'), pixels));
        width += glyphs.back()->advance;
    }
    // The baseline is below the middle by half the height of a capital.
    const Vec2 start =
        place(text.at) + Vec2{-width * static_cast<float>(text.align) / 2, 0.36f * static_cast<float>(pixels)};
    use(nullptr, false, false, width * static_cast<float>(pixels));
    const auto write = [&](Vec2 pen, Colour colour) {
        for (const GlyphAtlas::Glyph* glyph : glyphs) {
            add_quad({rounded(pen) + glyph->offset, glyph->place, colour, {}, 0}, glyph->size);
            pen.x += glyph->advance;
        }
    };
    const float edge = std::max(std::round(static_cast<float>(pixels) / 24), 1.0f);
    for (const Vec2 way : {Vec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {1, 1}}) {
        if (text.outlined) {
            write(start + way * edge, {0.04f, 0.05f, 0.08f, 0.6f * text.colour.a * text.colour.a});
        }
    }
    write(start, text.colour);
}

void OverlayPainter::add_flat_world(const Scene& scene, const Lens& lens) {
    frame_ = {lens.world_corner(), {}, lens.world_scale, true};
    for (const Panel& sprite : scene.sprites) {
        add(sprite);
    }
    for (const Line& line : scene.lines) {
        const Vec3 along = level(line.to - line.from);
        const Vec3 middle = mix(line.from, line.to, 0.5f);
        const Vec2 size{length(along), line.width * lens.screen.y / 720 / lens.world_scale};
        add(Panel{{{}, Vec2{middle.x, middle.y} - size * 0.5f}, size, line.colour, 0, atan2_degrees(along.y, along.x)});
    }
}

void OverlayPainter::add_labels(const Scene& scene, const Lens& lens, float scale) {
    std::vector<const Label*> labels;
    labels.reserve(scene.labels.size());
    for (const Label& label : scene.labels) {
        labels.push_back(&label);
    }
    if (!lens.is_flat()) {
        std::ranges::stable_sort(labels, std::greater(),
                                 [&](const Label* label) { return length_squared(label->position - lens.position); });
    }
    for (const Label* label : labels) {
        const std::optional<Vec2> pin = lens.project(label->position);
        if (pin && std::max(std::abs(pin->x - 0.5f), std::abs(pin->y - 0.5f)) < 1) {
            frame_ = {{pin->x * lens.screen.x, pin->y * lens.screen.y},
                      {},
                      label->overlay.in_picture ? lens.world_scale : scale,
                      lens.is_flat()};
            add(label->overlay);
        }
    }
}

void OverlayPainter::draw_batches(const Lens& lens, Size size) {
    gl::start_flat_drawing(size);
    for (auto first = static_cast<std::uint32_t>(indices_.size() / 6 * 4); first < corners_.size(); first += 4) {
        indices_.insert(indices_.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    geometry_.upload(std::span<const Corner>(corners_), std::span(indices_).first(index_count()));
    for (std::size_t index = 0; index < batches_.size(); ++index) {
        const Batch& batch = batches_[index];
        GpuCache<Image, gl::Texture>& cache = batch.smooth ? smooth_textures_ : textures_;
        const gl::Program& shader = program(batch);
        shader.set("screen", lens.screen);
        shader.set_texture("picture", 1,
                           batch.image ? cache.get(batch.image, batch.smooth ? upload_smooth : upload).name()
                                       : font_.atlas());
        glBindTexture(GL_TEXTURE_2D, font_.atlas());
        if (batch.clipped) {
            scissor_to_picture(lens);
        }
        geometry_.draw_part(batch.first,
                            (index + 1 < batches_.size() ? batches_[index + 1].first : index_count()) - batch.first);
        glDisable(GL_SCISSOR_TEST);
    }
    batches_.clear();
}

void OverlayPainter::paint(const Scene& scene, const Lens& lens, Size size, float scale) {
    corners_.clear();
    tiles_.drop_orphans();
    textures_.drop_orphans();
    smooth_textures_.drop_orphans();
    font_.make_room();
    if (lens.is_flat()) {
        add_flat_world(scene, lens);
    }
    add_labels(scene, lens, scale);
    for (const Overlay& overlay : scene.overlays) {
        frame_ = overlay.in_picture ? Frame{lens.picture_corner, lens.picture_size, lens.picture_scale, true}
                                    : Frame{{}, lens.screen, scale};
        add(overlay);
    }
    draw_batches(lens, size);
}

} // namespace tickyard
