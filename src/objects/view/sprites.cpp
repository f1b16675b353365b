#include "objects/view/sprites.h"

#include "assets/shapes.h"
#include "objects/map/map_view.h"
#include "objects/space/space.h"
#include "objects/view/models.h"
#include "sim/flat.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// In 3D, the pixels of a sprite that has no size, to a metre.
constexpr float pixels_a_metre = 16;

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

void add_card(Scene& scene, const Panel& panel, Vec3 centre, float scale) {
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
        if (const auto body = look.image.empty() && look.size == Vec2{} && scripts.is_flat()
                                  ? own_shape(store, object, {}, true)
                                  : std::nullopt) {
            look.size = flat(body->bounds().size());
            round = std::max(round, body->radius * std::abs(look.scale.x));
            offset += store.point(object, Slot::collider_offset);
        }
        Panel panel = panel_of(look, scripts.assets);
        const Vec3 centre = offset != Vec3{} ? pose * offset : pose.position;
        panel.id = draw_id(object.id) + 200;
        panel.at.offset = flat(centre) - panel.size * 0.5f;
        panel.corner_radius = round;
        panel.angle = pose.rotation.w != 1 ? heading_of(pose.rotation * Vec3{0, 1, 0}) : 0;
        if (!panel.image && !look.image.empty()) {
            label_missing(scene, panel.id, centre, look.image);
        }
        if (!scripts.is_flat()) {
            add_card(scene, panel, centre, look.size != Vec2{} ? 1 : 1 / pixels_a_metre);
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
    const auto add_sprites = [&](float from, float to) {
        for (const auto& [rank, object] : order) {
            if (rank >= from && rank < to) {
                add_sprite(*object);
            }
        }
    };
    add_sprites(-infinity, -front_layers);
    draw_map(scene, scripts, state, MapSide::behind);
    add_sprites(-front_layers, front_layers);
    draw_map(scene, scripts, state, MapSide::in_front);
    add_sprites(front_layers, infinity);
}

} // namespace tickyard::objects
