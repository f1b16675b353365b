#include "adventure/view/room_view.h"

#include "adventure/view/figure.h"
#include "adventure/view/paint.h"
#include "tickyard/core/maths.h"

namespace tickyard::adventure {
namespace {

/// The stretches of one row of pixels that are ground, as pairs of ends.
std::vector<float> crossings(const Ground& ground, float y) {
    std::vector<float> xs;
    for (const auto& [from, to] : ground.borders()) {
        if ((from.y <= y) != (to.y <= y)) {
            xs.push_back(mix(from.x, to.x, (y - from.y) / (to.y - from.y)));
        }
    }
    std::ranges::sort(xs);
    return xs;
}

/// A wall, and the ground in front of it.
void draw_plain_room(Scene& scene, const World& world) {
    const Room& room = world.room();
    const Ground& ground = world.ground();
    const Vec3 tint = tint_for(room.id);
    constexpr float row = 4;
    for (int count = 0; count < static_cast<int>(room_size.y / row); ++count) {
        const float y = static_cast<float>(count) * row;
        const float low = y / room_size.y;
        scene.sprites.push_back(ui::block({{0, y}, {room.width, row}}, colour_of(tint * mix(0.46f, 0.3f, low))));
        const std::vector<float> xs = crossings(ground, y + row / 2);
        for (std::size_t at = 0; at + 1 < xs.size(); at += 2) {
            const Vec3 floor = mix(tint, Vec3{0.6f, 0.56f, 0.5f}, 0.7f) * mix(0.55f, 0.9f, low);
            scene.sprites.push_back(ui::block({{xs[at], y}, {xs[at + 1] - xs[at], row}}, colour_of(floor)));
        }
    }
    // Without these, scrolling would not show.
    constexpr float spacing = 240;
    for (int count = 1; count < static_cast<int>(std::ceil(room.width / spacing)); ++count) {
        scene.sprites.push_back(
            ui::block({{static_cast<float>(count) * spacing, 0}, {2, room_size.y}}, {0, 0, 0, 0.06f}));
    }
    for (const auto& [from, to] : ground.borders()) {
        const Vec2 size{length(to - from) + 3, 5};
        Panel& edge =
            scene.sprites.emplace_back(ui::block({(from + to - size) * 0.5f, size}, colour_of(tint * 0.24f), 2));
        edge.angle = atan2_degrees(to.y - from.y, to.x - from.x);
    }
}

void draw_placeholder(Scene& scene, const World& world, const Drawable& drawable) {
    const Element& element = *drawable.element;
    // Its state shows in its colour too.
    const ElementState& element_state = world.element_state(element);
    const Vec3 tint = element_state.skin.colour.value_or(tint_for(element.id + element_state.id) *
                                                         (element.type == Type::object ? 0.85f : 0.6f));
    scene.sprites.push_back(ui::block(drawable.box, colour_of(tint * 1.45f), 12));
    scene.sprites.push_back(ui::block(drawable.box.grown(-4), colour_of(tint), 9));
}

void add_sounds(Scene& scene, const World& world) {
    for (const PlayingSound& sound : world.state.sounds) {
        const Element& element = *world.story->element(sound.id);
        const bool blips = element.sound.empty() && !element.loop;
        if (std::shared_ptr<const Clip> clip = world.story->assets.clip(blips ? "blip" : element.sound)) {
            scene.sounds.push_back(
                {.id = hash_bytes(sound.id + element.sound, static_cast<Hash>(sound.since)),
                 .clip = std::move(clip),
                 .volume = element.volume,
                 .loop = element.loop,
                 // A frame may come several ticks late, and must not cut off a sound's start.
                 .played = std::max(static_cast<float>(world.state.ticks - sound.since) / tick_rate - 0.3f, 0.0f),
                 .is_effect = element.type == Type::sound});
        }
    }
}

} // namespace

RoomFrame frame_of(const World& world) {
    const CameraState& camera = world.state.camera;
    return {Vec2{camera.x, camera.y} - room_size * (0.5f / camera.zoom), camera.zoom};
}

Camera camera_of(const World& world) {
    const RoomFrame frame = frame_of(world);
    return {.position = in_plane(frame.to_room(picture_size * 0.5f)),
            .cut = world.state.camera.cuts,
            .pixels = picture_size,
            .zoom = frame.zoom};
}

void draw_room(Scene& scene, const World& world) {
    const Room& room = world.room();
    const CameraState& camera = world.state.camera;
    world.story->assets.enter_scene(room.id);
    scene.camera = camera_of(world);
    const float strength = camera.shake * std::min(static_cast<float>(camera.shake_left) / 15, 1.0f);
    objects::shake(scene.camera, strength, world.state.ticks / 2);
    scene.atmosphere.sky = {0.02f, 0.02f, 0.03f};

    if (std::optional<Panel> background =
            picture(*world.story, room.background, {{}, room.background.size.value_or(room_size)})) {
        scene.sprites.push_back(std::move(*background));
    } else {
        draw_plain_room(scene, world);
    }
    for (const Drawable& drawable : drawables_of(world)) {
        const std::size_t first = scene.sprites.size();
        scene.sprites.insert(scene.sprites.end(), drawable.parts.begin(), drawable.parts.end());
        if (drawable.element->type != Type::character) {
            if (drawable.is_placeholder()) {
                draw_placeholder(scene, world, drawable);
            }
            if (std::ranges::count(world.state.glides, drawable.element->id, &Glide::id) == 0) {
                continue;
            }
        } else if (drawable.is_placeholder()) {
            draw_stock_figure(scene.sprites, world, drawable);
        }
        // A part must not be blended across a turn.
        const bool right = drawable.element->type != Type::character || world.person(*drawable.element).looking_right;
        for (std::size_t part = first; part < scene.sprites.size(); ++part) {
            scene.sprites[part].id = hash_bytes(drawable.element->id, 2 * (part - first) + (right ? 1 : 0));
        }
    }
}

void World::view(Scene& scene, const Viewer& viewer) const {
    draw_room(scene, *this);
    draw_objects(scene, viewer, objects::Terrain(), false);
    draw_canvas(scene, viewer);
    state.camera.draw(scene);
    if (!viewer.only_motion) {
        add_sounds(scene, *this);
        draw_debug_layers(scene, viewer, *this);
    }
}

} // namespace tickyard::adventure
