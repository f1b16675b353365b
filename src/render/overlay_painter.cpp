#include "render/overlay_painter.h"

#include "core/text.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr std::string_view vertex_shader = R"(
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 inside;
layout(location = 2) in vec4 colour;
layout(location = 3) in vec3 shape;
uniform vec2 screen;
out vec2 v_inside;
out vec4 v_colour;
out vec3 v_shape;
void main() {
    v_inside = inside;
    v_colour = colour;
    v_shape = shape;
    gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
)";

constexpr std::string_view fragment_shader = R"(
uniform sampler2D atlas;
in vec2 v_inside;
in vec4 v_colour;
in vec3 v_shape;
out vec4 pixel;
void main() {
    vec2 beyond = abs(v_inside) - v_shape.xy + v_shape.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - v_shape.z;
    float cover = v_shape.x > 0.0 ? clamp(0.5 - outside, 0.0, 1.0) : texelFetch(atlas, ivec2(v_inside), 0).a;
    pixel = vec4(v_colour.rgb, v_colour.a * cover);
}
)";

} // namespace

OverlayPainter::OverlayPainter() : program_(vertex_shader, fragment_shader) {}

Vec2 OverlayPainter::place(ScreenPoint point) const {
    const Vec2 anchor = pin_.value_or(point.anchor);
    return Vec2{anchor.x * static_cast<float>(size_.width), anchor.y * static_cast<float>(size_.height)} +
           point.offset * overlay_scale(size_);
}

void OverlayPainter::add_quad(Corner top_left, Vec2 size, float angle) {
    const SinCos turn = angle != 0 ? sin_cos(angle) : SinCos{0, 1};
    const Vec2 half = size * 0.5f;
    for (const Vec2 step : {Vec2{}, {0, size.y}, size, Vec2{}, size, {size.x, 0}}) {
        const Vec3 arm = turned({step.x - half.x, step.y - half.y, 0}, turn);
        corners_.push_back({top_left.position + half + Vec2{arm.x, arm.y}, top_left.inside + step, top_left.colour,
                            top_left.half_size, top_left.radius});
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
    const Vec2 size = panel.size * overlay_scale(size_);
    const Vec2 half = size * 0.5f;
    if (half.x <= 0 || half.y <= 0) {
        return;
    }
    add_quad({place(panel.at), half * -1, panel.colour, half,
              std::min({panel.corner_radius * overlay_scale(size_), half.x, half.y})},
             size, panel.angle);
}

void OverlayPainter::add(const Text& text) {
    const int pixels = static_cast<int>(std::clamp(std::round(text.size * overlay_scale(size_)), 1.0f, 400.0f));
    std::vector<const Font::Glyph*> glyphs;
    float width = 0;
    for (std::string_view rest = text.text; !rest.empty();) {
        glyphs.push_back(&font_.glyph(take_character(rest).value_or(U'\ufffd'), pixels));
        width += glyphs.back()->advance;
    }
    // The baseline is below the middle by half the height of a capital.
    const Vec2 start =
        place(text.at) + Vec2{-width * static_cast<float>(text.align) / 2, 0.36f * static_cast<float>(pixels)};
    const auto write = [&](Vec2 pen, Colour colour) {
        for (const Font::Glyph* glyph : glyphs) {
            add_quad({Vec2{std::round(pen.x), std::round(pen.y)} + glyph->offset, glyph->place, colour, {}, 0},
                     glyph->size);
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

void OverlayPainter::paint(const Scene& scene, const Lens& lens, Size size) {
    size_ = size;
    corners_.clear();
    font_.make_room();
    std::vector<const Label*> labels;
    labels.reserve(scene.labels.size());
    for (const Label& label : scene.labels) {
        labels.push_back(&label);
    }
    std::ranges::stable_sort(labels, std::greater(),
                             [&](const Label* label) { return length_squared(label->position - lens.position); });
    for (const Label* label : labels) {
        pin_ = lens.project(label->position);
        if (pin_ && std::max(std::abs(pin_->x - 0.5f), std::abs(pin_->y - 0.5f)) < 1) {
            add(label->overlay);
        }
    }
    pin_.reset();
    for (const Overlay& overlay : scene.overlays) {
        add(overlay);
    }
    gl::start_flat_drawing(size);
    program_.use();
    program_.set("screen", Vec2{static_cast<float>(size.width), static_cast<float>(size.height)});
    glBindTexture(GL_TEXTURE_2D, font_.atlas());
    geometry_.upload(std::span<const Corner>(corners_));
    geometry_.draw();
}

} // namespace tickyard
