#include "render/overlay_painter.h"

#include "render/projection.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

/// A flat game's picture, or else the whole screen.
Rect picture_area(const Lens& lens) {
    return lens.is_flat() ? Rect{lens.picture_corner, lens.picture_size} : Rect{{}, lens.screen};
}

} // namespace

void OverlayPainter::start_frame() {
    quads_.start_frame();
    panels_.start_frame();
}

void OverlayPainter::paint_billboards(const Scene& scene, const Lens& lens, Size size) {
    const Atmosphere& air = scene.atmosphere;
    std::vector<std::pair<float, const Billboard*>> seen;
    for (const Billboard& each : scene.billboards) {
        if (const float ahead = dot(each.position - lens.position, lens.forward);
            ahead > near_plane && ahead < air.fog_end) {
            seen.emplace_back(ahead, &each);
        }
    }
    if (seen.empty()) {
        return;
    }
    std::ranges::stable_sort(seen, std::greater(), [](const auto& each) { return each.first; });
    quads_.begin(size, true);
    const Vec2 depths = depth_range(air.fog_end);
    // Every point of a billboard is equally far ahead, so it is a flat panel with a scale and a depth.
    for (const auto& [ahead, billboard] : seen) {
        const Vec2 pin = lens.project(billboard->position).value_or(Vec2{});
        panels_.enter({.corner = {pin.x * lens.screen.x, pin.y * lens.screen.y},
                       .scale = lens.screen.y / (2 * ahead * lens.half_size.y),
                       .clip = picture_area(lens),
                       .depth = depths.x + depths.y / ahead});
        Panel panel = billboard->panel;
        panel.at = {{}, panel.size * -0.5f};
        panel.colour.a *= 1 - progress(length(billboard->position - lens.position), air.fog_start, air.fog_end);
        panels_.add(panel);
    }
    quads_.flush();
}

void OverlayPainter::add_flat_world(const Scene& scene, const Lens& lens, Size size) {
    const Rect area = picture_area(lens);
    const GLuint light = scene.flat_ambient || !scene.lights.empty() ? light_map_.paint(scene, lens, size) : 0;
    if (light != 0) {
        panels_.enter({.clip = area, .snapped = true, .light = light});
        panels_.add(Panel{{{}, area.corner}, area.size, colour_of(scene.atmosphere.sky)});
    }
    panels_.enter({lens.world_corner(), {}, lens.world_scale, area, true, light});
    for (const Panel& sprite : scene.sprites) {
        panels_.add(sprite);
    }
    panels_.enter({lens.world_corner(), {}, lens.world_scale, area, true});
    for (const Line& line : scene.lines) {
        const Vec3 along = level(line.to - line.from);
        const Vec2 sides{length(along), line.width * lens.screen.y / 720 / lens.world_scale};
        panels_.add(Panel{{{}, flat(mix(line.from, line.to, 0.5f)) - sides * 0.5f},
                          sides,
                          line.colour,
                          0,
                          atan2_degrees(along.y, along.x)});
    }
}

void OverlayPainter::add_labels(const Scene& scene, const Lens& lens, OverlayScale scale) {
    std::vector<const Label*> labels;
    labels.reserve(scene.labels.size());
    for (const Label& label : scene.labels) {
        labels.push_back(&label);
    }
    if (!lens.is_flat()) {
        std::ranges::stable_sort(labels, std::greater(), [&](const Label* label) {
            return label->in_order ? 0 : length_squared(label->position - lens.position);
        });
    }
    for (const Label* label : labels) {
        const std::optional<Vec2> pin = lens.project(label->position);
        if (pin && std::max(std::abs(pin->x - 0.5f), std::abs(pin->y - 0.5f)) < 1) {
            panels_.enter({{pin->x * lens.screen.x, pin->y * lens.screen.y},
                           {},
                           label->overlay.in_picture ? lens.world_scale : scale.of(label->overlay, lens.screen),
                           picture_area(lens),
                           lens.is_flat()});
            panels_.add(label->overlay);
        }
    }
}

void OverlayPainter::paint(const Scene& scene, const Lens& lens, Size size, OverlayScale scale) {
    quads_.begin(size, false);
    if (lens.is_flat()) {
        add_flat_world(scene, lens, size);
    }
    add_labels(scene, lens, scale);
    for (const Overlay& overlay : scene.overlays) {
        panels_.enter(overlay.in_picture
                          ? PanelPainter::Frame{lens.picture_corner, lens.picture_size, lens.picture_scale,
                                                picture_area(lens), true}
                          : PanelPainter::Frame{{}, lens.screen, scale.of(overlay, lens.screen), {{}, lens.screen}});
        panels_.add(overlay);
    }
    quads_.flush();
}

} // namespace tickyard
