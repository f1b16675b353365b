#include "objects/view/canvas.h"

#include "objects/view/models.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"
#include "ui/painter.h"

namespace tickyard::objects {

Canvas::Canvas(Scene& scene, const LoadedScripts& scripts, int player)
    : scene_(scene), scripts_(scripts), player_(player), levels_{std::vector<Level>(1), std::vector<Level>(1)} {}

void Canvas::count_one() {
    constexpr std::size_t most = 500'000;
    if (++count_ > most) {
        throw Error("draw adds more than half a million things to one picture");
    }
}

void Canvas::Level::turn(float angle, Vec2 scale) {
    const SinCos by = sin_cos(angle);
    const Vec2 across = arm({by.cos, by.sin}) * scale.x;
    y_axis = arm({-by.sin, by.cos}) * scale.y;
    x_axis = across;
}

std::shared_ptr<const Effects> Canvas::Level::applied_to(std::shared_ptr<const Effects> effects) const {
    if (clips.empty() && x_axis == Vec2{1, 0} && y_axis == Vec2{0, 1}) {
        return effects;
    }
    const auto all = std::make_shared<Effects>(effects ? *effects : Effects());
    all->x_axis = x_axis;
    all->y_axis = y_axis;
    all->clips = clips;
    return all;
}

Canvas::Level& Canvas::open_level(bool in_world) {
    constexpr std::size_t deepest = 64;
    if (in_world && !scripts_.is_flat()) {
        throw Error("a 3D world has no push or clip", "they work on the HUD, and in the world of a 2D game");
    }
    std::vector<Level>& levels = levels_.at(in_world ? 1 : 0);
    if (levels.size() > deepest) {
        throw Error("there are more than 64 pushes and clips at once", "end each with canvas:pop()");
    }
    return levels.emplace_back(Level(levels.back()));
}

void Canvas::push(const CanvasPlace& origin, float angle, Vec2 scale) {
    const ScreenPoint at = point(origin, {});
    Level& opened = open_level(origin.in_world);
    opened.origin = at;
    opened.turn(angle, scale);
}

void Canvas::clip(const CanvasPlace& spot, Vec2 size) {
    Bounds box;
    for (const Vec2 share : {Vec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
        box.add(in_plane(point(spot, {size.x * (share.x - spot.anchor.x), size.y * (share.y - spot.anchor.y)}).offset));
    }
    open_level(spot.in_world).clips.push_back({{point(spot, {}).anchor, flat(box.low)}, flat(box.size())});
}

void Canvas::pop(bool in_world) {
    std::vector<Level>& levels = levels_.at(in_world ? 1 : 0);
    if (levels.size() == 1) {
        throw Error("there is no push or clip for this pop to end", "canvas and canvas.world each have their own");
    }
    levels.pop_back();
}

Overlay& Canvas::layer(const CanvasPlace& spot, bool for_panel) {
    count_one();
    if (spot.in_world) {
        return scene_.labels
            .emplace_back(Label{
                next_id_++, spot.position, {.in_picture = scripts_.is_flat(), .least_screen = {}}, !spot.is_label})
            .overlay;
    }
    // An overlay's text covers all its panels.
    if (!std::exchange(has_hud_, true) || (for_panel && !scene_.overlays.back().texts.empty())) {
        scene_.overlays.push_back({.in_picture = scripts_.is_flat()});
    }
    return scene_.overlays.back();
}

ScreenPoint Canvas::point(const CanvasPlace& spot, Vec2 shift) const {
    if (spot.in_world && !is_among_sprites(spot)) {
        return {{}, shift};
    }
    const Level& pushed = level_of(spot.in_world);
    const Vec2 local = flat(spot.position) + shift;
    return pushed.origin ? ScreenPoint{pushed.origin->anchor, pushed.origin->offset + pushed.arm(local)}
                         : ScreenPoint{spot.in_world ? Vec2{} : spot.anchor, local};
}

void Canvas::add_sprite(const CanvasPlace& spot, Panel&& panel) {
    count_one();
    panel.id = next_id_++;
    (spot.behind ? behind_ : scene_.sprites).push_back(std::move(panel));
}

void Canvas::text(const CanvasPlace& spot, std::string_view words, const TextLook& look, Vec2 shift) {
    Level own;
    own.turn(look.angle);
    Level turned_level = level_of(spot.in_world);
    turned_level.turn(look.angle);
    const std::shared_ptr<const Effects> effects = turned_level.applied_to(nullptr);
    Overlay* overlay = is_among_sprites(spot) ? nullptr : &layer(spot, false);
    for (Text& line : lay_out_text(words, look, spot.anchor)) {
        line.at = point(spot, shift + own.arm(line.at.offset));
        if (overlay != nullptr) {
            count_one();
            line.effects = effects;
            ui::Painter(*overlay).text(std::move(line));
            continue;
        }
        const auto holder = std::make_shared<Effects>(effects ? *effects : Effects());
        add_sprite(spot, {.at = line.at, .effects = holder});
        holder->text = std::move(line);
    }
}

void Canvas::panel(const CanvasPlace& spot, Panel panel, std::optional<Vec2> pivot, Vec2 shift) {
    const Vec2 held = pivot.value_or(spot.anchor);
    panel.at = point(spot, shift - Vec2{panel.size.x * held.x, panel.size.y * held.y});
    if (const Level& pushed = level_of(spot.in_world); pushed.origin || !pushed.clips.empty()) {
        // The renderer turns a panel about its middle, so that is the point which must be in its place.
        panel.at.offset = panel.at.offset + (pushed.arm(panel.size) - panel.size) * 0.5f;
        panel.effects = pushed.applied_to(std::move(panel.effects));
    }
    if (is_among_sprites(spot)) {
        add_sprite(spot, std::move(panel));
    } else {
        ui::Painter(layer(spot, true)).panel(std::move(panel));
    }
}

void Canvas::polygon(const CanvasPlace& spot, std::vector<Vec2> corners, Panel like) {
    Bounds box;
    for (const Vec2 corner : corners) {
        box.add(in_plane(corner));
    }
    for (Vec2& corner : corners) {
        corner = corner - flat(box.centre());
    }
    const auto effects = std::make_shared<Effects>(like.effects ? *like.effects : Effects());
    effects->polygon = std::move(corners);
    like.size = flat(box.size());
    like.effects = effects;
    panel(spot, std::move(like), Vec2{}, flat(box.low));
}

void Canvas::light(Light light) {
    count_one();
    light.id = next_id_++;
    if (scripts_.is_flat()) {
        light.position = in_plane(point({true, light.position}, {}).offset);
        light.range *= length(level_of(true).x_axis);
    }
    scene_.lights.push_back(light);
}

void Canvas::set_ambient(Vec3 colour) {
    scene_.flat_ambient = colour;
    scene_.atmosphere.ambient_sky = colour;
    scene_.atmosphere.ambient_ground = colour * 0.5f;
}

void Canvas::shade(ShaderCall shader) {
    constexpr int most = 16;
    if (++screen_shaders_ > most) {
        throw Error("a picture can go through 16 shaders at most");
    }
    if (shader.source) {
        const Effects effects{.clips = level_of(false).clips, .shader = std::move(shader), .backdrop = true};
        ui::Painter(layer({}, true)).panel({.effects = std::make_shared<Effects>(effects)});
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

void Canvas::line(const CanvasPlace& from, Vec3 to, float width, Colour colour,
                  std::shared_ptr<const Effects> effects) {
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
           .angle = atan2_degrees(along.y, along.x),
           .effects = std::move(effects)},
          Vec2{0.5f, 0.5f});
}

void Canvas::model(std::string_view name, Draw like) {
    count_one();
    like.id = next_id_;
    next_id_ += 256;
    draw_model(scene_, scripts_.assets, name, std::move(like));
}

} // namespace tickyard::objects
