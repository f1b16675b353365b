#include "objects/view/sprites.h"

#include "assets/shapes.h"
#include "objects/map/map_view.h"
#include "objects/model/hull_shape.h"
#include "objects/space/space.h"
#include "objects/view/effects.h"
#include "objects/view/models.h"
#include "objects/view/particles.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

SpriteLook look_of(const Store& store, const Object& object, const Data& image) {
    return {image.text(),
            store.whole(object, Slot::frame),
            flat(store.point(object, Slot::sheet_corner)),
            flat(store.point(object, Slot::frame_size)),
            flat(store.point(object, Slot::sprite_size)),
            flat(store.point(object, Slot::sprite_scale)),
            store.flag(object, Slot::flip),
            store.flag(object, Slot::flip_y),
            colour_of(store.vector(object, Slot::sprite_tint), store.number(object, Slot::sprite_opacity)),
            flat(store.point(object, Slot::sheet_spacing))};
}

/// A quick look, which may say yes for one that turns out to have none.
bool may_have_effects(const Object& object) {
    const Data& flash = object.raw(Slot::flash);
    return !flash.is_number() || flash.number() > 0 || object.raw(Slot::blend).text() != "normal" ||
           object.raw(Slot::sprite_glow).is_true() || !object.raw(Slot::slice).is_nil() ||
           !object.raw(Slot::shader).is_nil();
}

EffectsLook effects_look_of(const Store& store, const Object& object) {
    const auto get = [&](Slot slot) { return store.get(object, slot); };
    return {get(Slot::blend), get(Slot::sprite_glow), get(Slot::flash),   get(Slot::flash_colour),
            get(Slot::slice), get(Slot::shader),      get(Slot::uniforms)};
}

void cut_to_outline(Panel& panel, const HullShape& hull, Vec2 middle, Vec2 scale) {
    const auto effects = std::make_shared<Effects>(panel.effects ? *panel.effects : Effects());
    for (const Vec2 corner : hull.outline) {
        effects->polygon.push_back({(corner.x - middle.x) * scale.x, (corner.y - middle.y) * scale.y});
    }
    panel.effects = effects;
}

void add_card(Scene& scene, Panel panel, Vec3 centre, float scale) {
    if (panel.effects) {
        panel.size = panel.size * scale;
        panel.angle = panel.corner_radius = 0;
        scene.billboards.push_back({panel.id, centre, std::move(panel)});
        return;
    }
    const Vec2 sheet =
        panel.image ? Vec2{1 / static_cast<float>(panel.image->width), 1 / static_cast<float>(panel.image->height)}
                    : Vec2{};
    scene.draws.push_back({.id = panel.id,
                           .mesh = shape_named("plane"),
                           .texture = panel.image,
                           .transform = {centre,
                                         rotation_of({scene.camera.heading, scene.camera.pitch + 90, 0}),
                                         {panel.size.x * scale, panel.size.y * scale, 1}},
                           .tint = panel.colour,
                           .shading = Shading::glow,
                           .casts_shadow = false,
                           .texture_corner = {panel.source.x * sheet.x, panel.source.y * sheet.y},
                           .texture_size = {panel.source_size.x * sheet.x, panel.source_size.y * sheet.y}});
}

} // namespace

void draw_sprites(Scene& scene, const LoadedScripts& scripts, const ObjectState& state) {
    const Store& store = state.objects.store;
    const auto add_sprite = [&](const Object& object) {
        const Data image = store.get(object, Slot::image);
        SpriteLook look = look_of(store, object, image);
        const Pose pose = store.world_pose(object);
        Vec3 offset = store.point(object, Slot::sprite_offset);
        float round = store.number(object, Slot::round);
        const auto body = look.image.empty() && look.size == Vec2{} && scripts.is_flat()
                              ? own_shape(store, object, {}, true)
                              : std::nullopt;
        if (body) {
            look.size = flat(body->bounds().size());
            round = std::max(round, body->radius * std::abs(look.scale.x));
            offset += store.point(object, Slot::collider_offset) + body->centre;
        }
        Panel panel = panel_of(look, scripts.assets);
        const Vec3 centre = offset != Vec3{} ? pose * offset : pose.position;
        panel.id = draw_id(object.id) + 200;
        panel.at.offset = flat(centre) - panel.size * 0.5f;
        panel.corner_radius = round;
        panel.angle = pose.rotation.w != 1 ? heading_of(pose.rotation * Vec3{0, 1, 0}) : 0;
        if (may_have_effects(object)) {
            panel.effects =
                effects_of(effects_look_of(store, object), look.scale * (scripts.is_flat() ? 1 : 1 / pixels_a_metre),
                           scripts.assets, state.clock);
        }
        if (body && body->mesh != nullptr) {
            cut_to_outline(panel, *store.get(object, Slot::hull).get<Table>().hull, flat(body->centre), look.scale);
        }
        if (!panel.image && !look.image.empty()) {
            label_missing(scene, panel.id, centre, look.image);
        }
        if (!scripts.is_flat()) {
            add_card(scene, std::move(panel), centre, look.size != Vec2{} ? 1 : 1 / pixels_a_metre);
        } else if (in_sight(panel, scene.camera)) {
            scene.sprites.push_back(std::move(panel));
        }
    };

    std::vector<std::pair<float, const Object*>> order;
    store.for_each_with(Slot::sprite, [&](const Object& object) {
        if (store.flag(object, Slot::sprite_visible)) {
            order.emplace_back(store.number(object, Slot::order), &object);
        }
    });
    if (const auto rank = [](const auto& each) { return each.first; }; !std::ranges::is_sorted(order, {}, rank)) {
        std::ranges::stable_sort(order, {}, rank);
    }
    // Growing a list this large a step at a time costs more than filling it.
    scene.sprites.reserve(scene.sprites.size() + (scripts.is_flat() ? order.size() : 0));

    constexpr float front_layers = 1000;
    ParticleView particles(scene, scripts, state, ParticleView::Layer::among_sprites);
    const auto add_sprites = [&](float from, float to) {
        for (const auto& [rank, object] : order) {
            if (rank >= from && rank < to) {
                particles.draw_below(rank);
                add_sprite(*object);
            }
        }
        particles.draw_below(to);
    };
    add_sprites(-infinity, -front_layers);
    draw_map(scene, scripts, state, MapSide::behind);
    add_sprites(-front_layers, front_layers);
    draw_map(scene, scripts, state, MapSide::in_front);
    add_sprites(front_layers, infinity);
}

} // namespace tickyard::objects
