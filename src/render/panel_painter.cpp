#include "render/panel_painter.h"

#include "render/trapezoids.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

/// The part of a stretch that lies between two bounds, as shares of its length, which may be negative.
std::pair<float, float> shares_within(float start, float length, float low, float high) {
    if (length == 0) {
        return {0.0f, start >= low && start < high ? 1.0f : 0.0f};
    }
    const float a = std::clamp((low - start) / length, 0.0f, 1.0f);
    const float b = std::clamp((high - start) / length, 0.0f, 1.0f);
    return {std::min(a, b), std::max(a, b)};
}

/// The effects' axes, less as much enlargement as they share. That goes into `scale`, so edges and letters stay sharp.
Warp warp_of(const Effects* effects, Vec2 pivot, float& scale) {
    if (effects == nullptr) {
        return {pivot};
    }
    const float longer = std::max({length(effects->x_axis), length(effects->y_axis), 1e-9f});
    const auto shrunk = [longer](Vec2 axis) { return Vec2{axis.x / longer, axis.y / longer}; };
    scale *= longer;
    return {pivot, shrunk(effects->x_axis), shrunk(effects->y_axis)};
}

/// Where a nine-slice is cut along one axis: as drawn, and in its picture.
struct SliceCuts {
    std::array<float, 4> drawn;
    std::array<float, 4> source;
};

/// A mirrored picture has a negative `texels`. Borders that have no room shrink together.
SliceCuts slice_cuts(float first, float last, float size, float texels, float scale) {
    if (texels < 0) {
        std::swap(first, last);
    }
    const float kept = std::min(1.0f, std::abs(texels) / std::max(first + last, 1.0f));
    const float step = std::min(scale * kept, size / std::max(first + last, 1e-3f));
    const float way = std::copysign(kept, texels);
    return {{0, std::round(first * step), size - std::round(last * step), size},
            {0, first * way, texels - last * way, texels}};
}

} // namespace

void PanelPainter::start_frame() {
    tiles_.drop_orphans();
    text_.start_frame();
}

void PanelPainter::enter(const Frame& frame) {
    frame_ = frame;
    state_of_.reset();
}

Vec2 PanelPainter::place(ScreenPoint point) const {
    return frame_.corner + Vec2{point.anchor.x * frame_.size.x, point.anchor.y * frame_.size.y} +
           point.offset * frame_.scale;
}

QuadBatcher::State PanelPainter::state_for(const Effects* effects) const {
    QuadBatcher::State state{.clip = frame_.clip, .light = frame_.light};
    if (effects != nullptr) {
        state.blend = effects->blend;
        state.flash = effects->flash;
        state.light = effects->glow || effects->blend != BlendMode::normal ? 0 : state.light;
        for (const Effects::Box& box : effects->clips) {
            const Vec2 corner = rounded(place(box.at));
            state.clip = overlap(state.clip, {corner, rounded(place(box.at) + box.size * frame_.scale) - corner});
        }
    }
    return state;
}

void PanelPainter::set_state(const Panel& panel) {
    QuadBatcher::State state = state_for(panel.effects.get());
    state_of_ = panel.effects.get();
    if (panel.effects && panel.effects->shader.source) {
        state.shader = panel.effects->shader;
        state.frame = {panel.source, panel.image ? panel.source_size : panel.size};
        state.frame_size = {std::abs(state.frame.size.x), std::abs(state.frame.size.y)};
        state_of_.reset();
    }
    quads_.set(std::move(state));
}

void PanelPainter::add(const Overlay& overlay) {
    for (const Panel& panel : overlay.panels) {
        add(panel);
    }
    for (const Text& text : overlay.texts) {
        add(text, place(text.at), text.effects.get());
    }
}

void PanelPainter::add(const Panel& panel) {
    const Effects* effects = panel.effects.get();
    if (effects != nullptr && effects->text) {
        add(*effects->text, place(panel.at), effects);
        return;
    }
    if (effects != nullptr && effects->backdrop) {
        add_backdrop(*effects);
        return;
    }
    if (state_of_ != effects) {
        set_state(panel);
    }
    float scale = frame_.scale;
    Vec2 corner = place(panel.at);
    Warp warp = warp_of(effects, corner + panel.size * (scale / 2), scale);
    Vec2 size = panel.size * scale;
    corner = scale != frame_.scale ? warp.pivot - size * 0.5f : corner;
    if (panel.angle != 0) {
        const SinCos turn = sin_cos(panel.angle);
        warp = {warp.pivot, warp.arm({turn.cos, turn.sin}), warp.arm({-turn.sin, turn.cos})};
    }
    if (effects != nullptr && !effects->polygon.empty()) {
        add_polygon(panel, warp, scale);
        return;
    }
    // On whole pixels, tiles meet with no seam.
    const bool on_pixels = (frame_.snapped || panel.image) && panel.angle == 0 && warp.is_none();
    if (on_pixels) {
        size = rounded(corner + size) - rounded(corner);
        corner = rounded(corner);
    }
    const Vec2 half = size * 0.5f;
    if (half.x <= 0 || half.y <= 0) {
        return;
    }
    const bool plain = on_pixels && panel.corner_radius == 0 && panel.outline == 0;
    const Corner top_left{corner,       frame_.depth,
                          half * -1,    panel.colour,
                          half,         std::min({panel.corner_radius * scale, half.x, half.y}),
                          panel.source, panel.image ? 1.0f : -panel.outline * scale};
    if (effects != nullptr && panel.image && effects->slice != std::array<float, 4>{}) {
        add_slices(panel, top_left, warp, scale, plain);
    } else {
        add_piece(panel, top_left, size, panel.image ? panel.source_size : panel.size, warp, plain);
    }
}

void PanelPainter::add_piece(const Panel& panel, Corner top_left, Vec2 size, Vec2 texels, const Warp& warp,
                             bool plain) {
    if (!panel.image || fits_texture(*panel.image, largest_side_)) {
        quads_.use(panel.image, panel.smooth, plain, size.x * size.y);
        quads_.add(top_left, size, warp, texels);
        return;
    }
    const Vec2 source = top_left.texel;
    for (const ImageTile& tile :
         tiles_.get(panel.image, [&](const Image& image) { return tiles_of(image, largest_side_); })) {
        const auto [left, right] = shares_within(source.x, texels.x, tile.low.x, tile.high.x);
        const auto [top, bottom] = shares_within(source.y, texels.y, tile.low.y, tile.high.y);
        if (left < right && top < bottom) {
            top_left.texel = source - tile.corner;
            quads_.use(tile.image, panel.smooth, plain, size.x * size.y);
            quads_.add(top_left, size, warp, texels, {left, top}, {right, bottom});
        }
    }
}

void PanelPainter::add_slices(const Panel& panel, const Corner& top_left, const Warp& warp, float scale, bool plain) {
    const auto [left, top, right, bottom] = panel.effects->slice;
    const Vec2 size = top_left.half_size * 2;
    const Vec2 step = panel.effects->slice_scale * scale;
    const SliceCuts across = slice_cuts(left, right, size.x, panel.source_size.x, step.x);
    const SliceCuts down_it = slice_cuts(top, bottom, size.y, panel.source_size.y, step.y);
    for (std::size_t piece = 0; piece < 9; ++piece) {
        const std::size_t x = piece % 3;
        const std::size_t y = piece / 3;
        const Vec2 drawn{across.drawn[x], down_it.drawn[y]};
        const Vec2 source{across.source[x], down_it.source[y]};
        const Vec2 part = Vec2{across.drawn[x + 1], down_it.drawn[y + 1]} - drawn;
        Corner corner = top_left;
        corner.position = corner.position + drawn;
        corner.inside = corner.inside + drawn;
        corner.texel = corner.texel + source;
        if (part.x > 0 && part.y > 0) {
            add_piece(panel, corner, part, Vec2{across.source[x + 1], down_it.source[y + 1]} - source, warp, plain);
        }
    }
}

void PanelPainter::add_polygon(const Panel& panel, const Warp& warp, float scale) {
    std::vector<Vec2> points;
    points.reserve(panel.effects->polygon.size());
    for (const Vec2 point : panel.effects->polygon) {
        points.push_back(warp.pivot + warp.arm(point * scale));
    }
    // It is deep inside a panel of its own, in case its batch is one that cuts out shapes.
    const auto corner = [&](Vec2 at) { return Corner{at, frame_.depth, {}, panel.colour, {9, 9}, 0}; };
    quads_.use(nullptr, false, true, panel.size.x * panel.size.y * scale * scale);
    for (const auto& [a, b, c, d] : trapezoids_of(points, frame_.clip.end().y)) {
        quads_.add({corner(a), corner(b), corner(c), corner(d)});
    }
    // A thin line softens each slanting edge. Half of it lies on the polygon, where only an opaque one hides it.
    if (panel.colour.a < 1 || panel.effects->blend != BlendMode::normal) {
        return;
    }
    for (Vec2 from = points.back(); const Vec2 to : points) {
        const Vec2 along = to - std::exchange(from, to);
        if (const float size = length(along); std::abs(along.x) > 0.5f && std::abs(along.y) > 0.5f) {
            const Vec2 half{size / 2, 1};
            const Vec2 middle = to - along * 0.5f;
            const Vec2 way = along * (1 / size);
            quads_.use(nullptr, false, false, 2 * size);
            quads_.add({middle - half, frame_.depth, half * -1, panel.colour, {half.x, 0.5f}, 0}, half * 2,
                       {middle, way, {-way.y, way.x}});
        }
    }
}

void PanelPainter::add_backdrop(const Effects& effects) {
    QuadBatcher::State state = state_for(&effects);
    // A framebuffer's rows run upwards.
    const Rect& area = frame_.clip;
    state.frame = {{area.corner.x, quads_.height() - area.corner.y}, {area.size.x, -area.size.y}};
    state.frame_size = area.size * (1 / frame_.scale);
    state.backdrop = true;
    state.shader = effects.shader;
    state_of_.reset();
    quads_.set(state);
    quads_.use(nullptr, false, true, area.size.x * area.size.y);
    quads_.add({area.corner, 0, {}, {}, {}, 0, state.frame.corner, 1}, area.size, {}, state.frame.size);
}

void PanelPainter::add(const Text& text, Vec2 at, const Effects* effects) {
    float scale = frame_.scale;
    Warp warp = warp_of(effects, at, scale);
    if (const float stretch = text.size * scale / TextPainter::largest_size; stretch > 1) {
        warp = {at, warp.x_axis * stretch, warp.y_axis * stretch};
        scale /= stretch;
    }
    QuadBatcher::State state = state_for(effects);
    // Text is there to be read, however dark it is.
    state.light = 0;
    state.filtered = !warp.is_none() && !(text.font && text.font->crisp);
    state_of_.reset();
    quads_.set(std::move(state));
    text_.add(text, warp, scale);
}

} // namespace tickyard
