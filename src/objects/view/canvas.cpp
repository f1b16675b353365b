#include "objects/view/canvas.h"

#include "objects/view/models.h"
#include "tickyard/core/maths.h"
#include "ui/painter.h"

namespace tickyard::objects {

void Canvas::count_one() {
    constexpr std::size_t most = 500'000;
    if (++count_ > most) {
        throw Error("draw adds more than half a million things to one picture");
    }
}

Overlay& Canvas::layer(const CanvasPlace& spot, bool for_panel) {
    count_one();
    if (spot.in_world) {
        return scene_.labels.emplace_back(Label{next_id_++, spot.position, {.in_picture = scripts_.is_flat()}}).overlay;
    }
    // An overlay's text covers all its panels.
    if (!std::exchange(has_hud_, true) || (for_panel && !scene_.overlays.back().texts.empty())) {
        scene_.overlays.push_back({.in_picture = scripts_.is_flat()});
    }
    return scene_.overlays.back();
}

ScreenPoint Canvas::point(const CanvasPlace& spot, Vec2 shift) const {
    return spot.in_world ? ScreenPoint{{}, shift}
                         : ScreenPoint{spot.anchor, Vec2{spot.position.x, spot.position.y} + shift};
}

void Canvas::text(const CanvasPlace& spot, std::string_view words, float size, Colour colour, Vec2 shift) {
    const float spacing = 1.25f * size;
    const auto lines = static_cast<float>(std::ranges::count(words, '\n') + 1);
    shift.y += spacing * (0.5f - lines * spot.anchor.y);
    Overlay& overlay = layer(spot, false);
    for (std::size_t start = 0; start <= words.size(); shift.y += spacing) {
        const std::size_t end = std::min(words.find('\n', start), words.size());
        count_one();
        ui::Painter(overlay, point(spot, shift))
            .text({}, std::string(words.substr(start, end - start)),
                  {size, colour, static_cast<Align>(std::lround(2 * spot.anchor.x)),
                   colour.r + colour.g + colour.b > 0.9f});
        start = end + 1;
    }
}

void Canvas::panel(const CanvasPlace& spot, Panel panel, std::optional<Vec2> pivot, Vec2 shift) {
    const Vec2 held = pivot.value_or(spot.anchor);
    panel.at = point(spot, shift - Vec2{panel.size.x * held.x, panel.size.y * held.y});
    if (spot.in_world && scripts_.is_flat()) {
        count_one();
        panel.at.offset = panel.at.offset + Vec2{spot.position.x, spot.position.y};
        panel.id = next_id_++;
        (spot.behind ? behind_ : scene_.sprites).push_back(std::move(panel));
    } else {
        ui::Painter(layer(spot, true)).panel(std::move(panel));
    }
}

void Canvas::bar(const CanvasPlace& spot, Vec2 size, float share, Colour colour) {
    const float edge = std::min(size.x, size.y) / 6;
    const Vec2 corner{edge - size.x * spot.anchor.x, edge - size.y * spot.anchor.y};
    panel(spot, {.size = size, .colour = ui::backing(0.7f * colour.a), .corner_radius = 3 * edge});
    panel(spot,
          {.size = {(size.x - 2 * edge) * std::clamp(share, 0.0f, 1.0f), size.y - 2 * edge},
           .colour = colour,
           .corner_radius = 2 * edge},
          Vec2{}, corner);
}

void Canvas::line(const CanvasPlace& from, Vec3 to, float width, Colour colour) {
    if (from.in_world && !scripts_.is_flat()) {
        count_one();
        scene_.lines.push_back({from.position, to, colour, width});
        return;
    }
    const Vec3 along = level(to - from.position);
    panel({from.in_world, from.position + along / 2, from.anchor, from.behind},
          {.size = {length(along) + width, width},
           .colour = colour,
           .corner_radius = width / 2,
           .angle = atan2_degrees(along.y, along.x)},
          Vec2{0.5f, 0.5f});
}

void Canvas::model(std::string_view name, Draw like) {
    count_one();
    like.id = next_id_;
    next_id_ += 256;
    draw_model(scene_, scripts_.assets, name, std::move(like));
}

} // namespace tickyard::objects
