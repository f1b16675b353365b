#include "objects/view/object_view.h"

#include "assets/shapes.h"
#include "geometry/mesh_shape.h"
#include "objects/figure/mannequin.h"
#include "objects/figure/model_clips.h"
#include "objects/figure/named_poses.h"
#include "objects/figure/sunlight.h"
#include "objects/model/hull_shape.h"
#include "objects/space/space.h"
#include "objects/view/canvas.h"
#include "objects/view/models.h"
#include "objects/view/sprites.h"
#include "sim/grid_texture.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

class Painter {
public:
    Painter(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, const Terrain& terrain, bool shaded)
        : scene_(scene), scripts_(scripts), store_(state.objects.store),
          seconds_(static_cast<float>(std::fmod(state.game_ticks(), 216000)) / static_cast<float>(terrain.rate())),
          level_(terrain.triangles()), shaded_(shaded), canvas_(scene, scripts, 0) {}

    void add(const Object& object) {
        if (object.has(Slot::rendermesh) && !scripts_.is_flat() && store_.flag(object, Slot::mesh_visible)) {
            mesh(object);
        }
        if (object.has(Slot::light) && store_.flag(object, Slot::light_enabled)) {
            const Pose pose = pose_around(object) * Pose{store_.point(object, Slot::position),
                                                         rotation_of(store_.angles(object, Slot::orientation))};
            scene_.lights.push_back({draw_id(object.id), pose * store_.point(object, Slot::light_offset),
                                     store_.point(object, Slot::light_colour) * store_.number(object, Slot::brightness),
                                     store_.number(object, Slot::light_range), store_.number(object, Slot::light_angle),
                                     pose.rotation * Vec3{0, 1, 0}});
        }
        if (object.has(Slot::label) && store_.flag(object, Slot::label_visible)) {
            label(object);
        }
        if (object.has(Slot::sound) && store_.flag(object, Slot::playing) && !store_.get(object, Slot::clip).is_nil()) {
            sound(object);
        }
    }

private:
    /// Whether the viewer holds it, or something that it hangs from.
    bool is_held(const Object& object) const {
        return (object.has(Slot::rendermesh) && store_.flag(object, Slot::first_person)) ||
               (object.parent != 0 && is_held(*store_.find(object.parent)));
    }

    /// What its pose is drawn as local to.
    Pose pose_around(const Object& object) const {
        if (!is_held(object)) {
            return store_.parent_pose(object);
        }
        const Object* parent = store_.find(object.parent);
        if (parent != nullptr && is_held(*parent)) {
            return pose_around(*parent) *
                   Pose{store_.point(*parent, Slot::position), rotation_of(store_.angles(*parent, Slot::orientation))};
        }
        return {scene_.camera.position, rotation_of({scene_.camera.heading, scene_.camera.pitch, 0})};
    }

    float sunlight_on(const Transform& where, const Bounds& own = {{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}) const {
        return shaded_ ? objects::sunlight_on(Affine::of(where), own, scene_.atmosphere, level_) : 1;
    }

    void texture(Draw& draw, const std::string& name) {
        static const auto grid = std::make_shared<const Image>(grid_image({1, 1, 1}));
        draw.texture = scripts_.assets.picture(name);
        if (!draw.texture && !name.empty()) {
            draw.texture = grid;
            draw.texture_by_metre = true;
            if (name != "grid") {
                label_missing(scene_, draw.id + 254, draw.transform.position, name);
            }
        }
    }

    void mesh(const Object& object) {
        const bool held = is_held(object);
        Draw draw{.id = draw_id(object.id),
                  .transform = mesh_transform_of(store_, object, pose_around(object)),
                  .tint = colour_of(store_.vector(object, Slot::tint), store_.number(object, Slot::opacity)),
                  .shading = store_.flag(object, Slot::glow) ? Shading::glow : Shading::lit,
                  .casts_shadow = store_.flag(object, Slot::shadow) && !held,
                  .on_top = held};
        std::string name = store_.text(object, Slot::mesh);
        name = name.empty() && object.has(Slot::collider) ? store_.text(object, Slot::collider_mesh) : name;
        const auto is_given = [&](Slot slot) { return !store_.get(object, slot).is_nil(); };
        const std::optional<Convex> body = name.empty() && std::ranges::any_of(shape_slots, is_given)
                                               ? own_shape(store_, object, {}, false)
                                               : std::nullopt;
        Transform& placed = draw.transform;
        placed.position += body ? placed.rotation * store_.point(object, Slot::collider_offset) : Vec3{};
        texture(draw, store_.text(object, Slot::texture));
        if (name == "mannequin") {
            mannequin(object, draw);
            return;
        }
        if (const std::shared_ptr<const Model> model = scripts_.assets.model(name)) {
            draw.sunlight = sunlight_on(placed, model->bounds);
            const std::optional<ModelPose> pose = model->rest && object.has(Slot::animation)
                                                      ? std::optional(model_pose_of(store_, object, *model))
                                                      : std::nullopt;
            draw_model(scene_, *model, draw, pose ? &*pose : nullptr,
                       part_names(store_.get(object, Slot::hidden_parts)));
            return;
        }
        const Vec3 scale = placed.scale;
        if (const Data points = store_.get(object, Slot::hull); body && points.get<Table>().hull) {
            draw.mesh = points.get<Table>().hull->mesh;
            draw.texture_by_metre = false;
            draw.sunlight = sunlight_on(placed, draw.mesh->bounds);
            scene_.draws.push_back(std::move(draw));
            return;
        }
        if (body) {
            name = body->is_round() ? "sphere" : (is_cylinder(*body) ? "cylinder" : "box");
            placed.scale = scale * (body->is_round() ? Vec3{2, 2, 2} * body->radius : body->half * 2);
        }
        draw.sunlight = sunlight_on(placed);
        if (body && body->is_round() && body->half.z > 0) {
            capsule(draw, body->half.z * scale.z);
        } else {
            draw_model(scene_, scripts_.assets, name.empty() ? "box" : name, std::move(draw));
        }
    }

    /// The pose that its `locomotion` calls for.
    Posture moving_posture(const Object& object) const {
        const Vec3 velocity = object.has(Slot::locomotion) ? store_.point(object, Slot::velocity) : Vec3{};
        if (velocity.z != 0 && !store_.flag(object, Slot::grounded)) {
            return in_the_air(velocity.z, {});
        }
        // The cycle keeps to one of a few tempos, or every change of speed would jump it.
        const float pace = length(level(velocity));
        const float strides =
            seconds_ * (pace < 2.4f ? 1.0f : (pace < 5 ? 1.5f : 1.9f)) + 0.37f * static_cast<float>(object.id % 100);
        return on_foot({.stride = strides - std::floor(strides), .pace = pace}, seconds_);
    }

    /// It fills its collider, if it has one; otherwise its feet are at its position.
    void mannequin(const Object& object, const Draw& like) {
        constexpr float change_time = 0.18f;
        const float time = store_.number(object, Slot::time);
        const auto posture = [&](Slot slot) {
            const std::string name = object.has(Slot::animation) ? store_.text(object, slot) : "";
            return name.empty() ? moving_posture(object) : pose_named(name, time);
        };
        const std::optional<Convex> body = own_shape(store_, object, {}, false);
        const float half = body ? body->reach(up) : 0;
        const Vec3 feet =
            like.transform.position +
            (body ? like.transform.rotation * store_.point(object, Slot::collider_offset) - up * half : Vec3{});
        draw_mannequin(
            scene_,
            {like.id, feet, heading_of(like.transform.rotation * Vec3{0, 1, 0}),
             like.transform.scale.z * (body ? half / 0.9f : 1), like.tint,
             blended(posture(Slot::earlier_pose), posture(Slot::latest_pose), eased(std::abs(time), 0, change_time))},
            level_, shaded_);
    }

    /// Two balls and a cylinder, since a stretched capsule would have oval ends.
    void capsule(Draw ball, float half_height) {
        const Vec3 middle = ball.transform.position;
        Draw& side = scene_.draws.emplace_back(ball);
        side.mesh = shape_named("cylinder");
        side.transform.scale.z = 2 * half_height;
        ball.mesh = shape_named("sphere");
        for (const float end : {-half_height, half_height}) {
            ++ball.id;
            ball.transform.position = middle + ball.transform.rotation * (up * end);
            scene_.draws.push_back(ball);
        }
    }

    void label(const Object& object) {
        const Data offset = store_.get(object, Slot::label_offset);
        Vec3 at = store_.world_pose(object).position + offset.get<Vector>().narrow();
        const bool flat = scripts_.is_flat();
        if (const auto collider = offset.is_nil() ? collider_of(store_, object, flat) : std::nullopt) {
            const Vec3 above = flat ? Vec3{0, -1, 0} : up;
            at = collider->shape.centre + above * (collider->shape.reach(above) + (flat ? 2 : 0.25f));
        }
        const Vec3 way = at - scene_.camera.position;
        const float range = store_.number(object, Slot::label_range);
        const float opacity = flat ? 1 : 1 - progress(length(way), 0.8f * range, range);
        if (opacity == 0 || level_.blocks({scene_.camera.position, normalised(way), length(way) - 0.05f})) {
            return;
        }
        const Colour colour = colour_of(store_.vector(object, Slot::label_colour), opacity);
        const Data given = store_.get(object, Slot::label_size);
        const Data width = store_.get(object, Slot::label_width);
        const Data outline = store_.get(object, Slot::label_outline);
        TextLook look{.font = font_named(scripts_, store_.text(object, Slot::label_font)),
                      .colour = colour,
                      .width = width.is_nil() ? infinity : width.narrow(),
                      .outline = outline.is_nil() ? std::nullopt : std::optional(outline.narrow())};
        const float size = look.size =
            given.is_nil() ? usual_text_size(scripts_, look.font.get(), flat ? 0.8f : 18.0f / 22) : given.narrow();
        const Data share = store_.get(object, Slot::bar);
        const CanvasPlace spot{.in_world = true, .position = at, .anchor = {0.5f, 1}, .is_label = true};
        canvas_.set_next_id(draw_id(object.id));
        if (!share.is_nil()) {
            canvas_.bar(spot, Vec2{3.6f, 0.55f} * size, share.narrow(), colour);
        }
        canvas_.text(spot, store_.text(object, Slot::label_text), look, {0, share.is_nil() ? 0 : -0.6f * size});
    }

    void sound(const Object& object) {
        const std::string name = store_.text(object, Slot::clip);
        const std::shared_ptr<const Clip> clip = scripts_.assets.clip(name);
        const Data range = store_.get(object, Slot::sound_range);
        // Another clip is another sound. One that is missing blips once, and does not nag.
        scene_.sounds.push_back(
            {hash_bytes(name, draw_id(object.id)), clip ? clip : scripts_.assets.clip("blip"),
             object.has(Slot::posori) ? std::optional(store_.world_pose(object).position) : std::nullopt,
             range.is_nil() ? usual_sound_range(scripts_) : range.narrow(), store_.number(object, Slot::volume),
             store_.number(object, Slot::pitch), clip && store_.flag(object, Slot::loop)});
    }

    Scene& scene_;
    const LoadedScripts& scripts_;
    const Store& store_;
    float seconds_;
    Solids level_;
    bool shaded_;
    Canvas canvas_;
};

Camera overview(const Store& store) {
    constexpr float step = 4;
    constexpr float farthest = 60;
    constexpr float pitch = -40;
    Bounds all{{}, {}};
    store.for_each_with(Slot::rendermesh, [&](const Object& object) {
        all.add(min(max(store.world_pose(object).position, Vec3{-1, -1, -1} * farthest), Vec3{1, 1, 1} * farthest));
    });
    // In steps, so that it holds still while things move a little.
    const float reach = step * std::ceil((std::max(length(all.low), length(all.high)) + 1) / step);
    return {direction_of(0, pitch) * (-2 * reach), 0, pitch};
}

} // namespace

std::optional<Camera> scripted_camera(const ObjectState& state) {
    const Store& store = state.objects.store;
    const Object* object = store.find(state.camera);
    if (object == nullptr) {
        return std::nullopt;
    }
    const Pose pose = store.world_pose(*object);
    const Angles angles = angles_of(pose.rotation);
    return Camera{pose.position + state.camera_pull.value.shift,
                  static_cast<float>(angles.yaw),
                  static_cast<float>(angles.pitch),
                  store.number(*object, Slot::field_of_view),
                  state.cuts,
                  {},
                  store.number(*object, Slot::zoom)};
}

Camera own_camera(const LoadedScripts& scripts, const ObjectState& state) {
    const std::optional<Camera> scripted = scripted_camera(state);
    if (!scripts.is_flat()) {
        return scripted ? *scripted : overview(state.objects.store);
    }
    const Vec2 pixels = *scripts.settings.pixels;
    return {.position = scripted ? level(scripted->position) : Vec3{pixels.x, pixels.y, 0} / 2,
            .pixels = pixels,
            .zoom = scripted ? scripted->zoom : 1,
            .scales_to_fit = scripts.settings.scales_to_fit};
}

void draw_objects(Scene& scene, const LoadedScripts& scripts, const ObjectState& state, const Terrain& terrain,
                  bool shaded) {
    if (scripts.settings.own_ambient) {
        scene.flat_ambient = scripts.settings.atmosphere.ambient_sky;
    }
    draw_sprites(scene, scripts, state);
    Painter painter(scene, scripts, state, terrain, shaded);
    state.objects.store.for_each_with(std::array{Slot::rendermesh, Slot::light, Slot::label, Slot::sound},
                                      [&](const Object& object) { painter.add(object); });
}

} // namespace tickyard::objects
