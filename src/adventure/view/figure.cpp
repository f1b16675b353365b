#include "adventure/view/figure.h"

#include "adventure/view/paint.h"
#include "tickyard/core/maths.h"

namespace tickyard::adventure {
namespace {

constexpr Vec2 stock_size{120, 360};

bool is_speaking(const World& world, const Person& person) {
    return std::ranges::count(world.state.speech, person.id, &Speech::who) > 0;
}

/// Null if it is in none that it has a picture of.
const Part* pose_of(const Costume& costume, const Person& person) {
    auto pose = costume.poses.find(person.pose);
    pose = pose == costume.poses.end() && !person.pose.empty() ? costume.poses.find("action") : pose;
    return pose != costume.poses.end() && person.route.empty() &&
                   (pose->second.has() || pose->second.has(person.facing()))
               ? &pose->second
               : nullptr;
}

/// One of a part's skins, which is mirrored if it stands in for a left that has no picture.
struct Look {
    const Skin* skin = nullptr;
    bool mirrored = false;
};

Look look_of(const Part& part, const Person& person) {
    for (const Facing facing : {person.facing(), person.looking_right ? Facing::right : Facing::left}) {
        if (part.has(facing)) {
            return {&part[facing]};
        }
    }
    const bool only_left = !part.has() && part.has(Facing::left);
    return {&part[only_left ? Facing::left : Facing::right], only_left || !person.looking_right};
}

} // namespace

Drawable figure_of(const World& world, const Element& character) {
    const Costume& costume = world.costume_of(character);
    const Person person = world.person(character);
    const float scale = world.scale_at(person.at);
    const Look idle = look_of(costume.idle, person);
    const Vec2 whole = idle.skin->size.value_or(stock_size);
    Drawable drawable{&character, standing(person.at, whole * scale)};

    const auto add = [&](Look look, Vec2 usual_offset, int frame) {
        const Vec2 offset = look.skin->offset.value_or(usual_offset);
        const Rect box = standing(person.at + Vec2{look.mirrored ? -offset.x : offset.x, offset.y} * scale,
                                  look.skin->size.value_or(whole) * scale);
        if (std::optional<Panel> part = picture(*world.story, *look.skin, box, frame, look.mirrored)) {
            drawable.parts.push_back(std::move(*part));
            const float rise = std::max(drawable.box.corner.y - box.corner.y, 0.0f);
            drawable.box = {drawable.box.corner - Vec2{0, rise}, drawable.box.size + Vec2{0, rise}};
        }
    };
    const bool speaks = is_speaking(world, person);
    const Part* pose = pose_of(costume, person);
    const Part& usual = !person.route.empty() ? costume.walk : (speaks ? costume.talk : costume.idle);
    Look body = look_of(pose != nullptr ? *pose : usual, person);
    body = body.skin->picture.empty() ? idle : body;
    // A pose that is held goes on playing, and one that is timed stays at its last frame.
    add(body, {},
        frame_at(*body.skin, world.state.ticks - (pose != nullptr ? person.posed_at : 0),
                 pose == nullptr || person.holds_pose));
    if (drawable.parts.empty() || body.skin->has_head) {
        return drawable;
    }
    // A part as tall as the body was drawn in its place, and lies over it. A smaller head sits on top.
    const auto lies_over = [&](Look look) { return look.skin->size.value_or(whole).y == whole.y; };
    const Look head = look_of(costume.head, person);
    const Look mouth = look_of(costume.mouth, person);
    const Vec2 neck = head.skin->offset.value_or(lies_over(head) ? Vec2{} : Vec2{0, -whole.y});
    add(head, neck, frame_at(*head.skin, world.state.ticks));
    // A mouth that was drawn from the side does not fit a face that is seen from in front or behind.
    if (!person.turned || costume.mouth.has(*person.turned) ||
        body.skin != &(pose != nullptr ? *pose : usual)[*person.turned]) {
        add(mouth, lies_over(mouth) ? Vec2{} : neck, speaks ? frame_at(*mouth.skin, world.state.ticks) : 0);
    }
    return drawable;
}

void draw_stock_figure(std::vector<Panel>& sprites, const World& world, const Drawable& figure) {
    const Person person = world.person(*figure.element);
    const Vec3 colour = world.story->characters.find(person.id)->second.colour;
    const float scale = figure.box.size.y / stock_size.y;
    const float side = person.looking_right ? 1 : -1;
    const auto ticks = static_cast<float>(world.state.ticks % 360);
    const float swing = person.route.empty() ? 0 : 24 * sin_cos(ticks * 10).sin;

    // Each hangs from a joint, given forwards and up from the feet, and is swung forwards by so many degrees.
    const auto limb = [&](Vec2 joint, Vec2 size, float degrees, Vec3 tint) {
        const SinCos turn = sin_cos(degrees);
        const Vec2 middle = joint + Vec2{turn.sin, -turn.cos} * (size.y / 2 - std::min(size.x, size.y) / 2);
        Panel& panel = sprites.emplace_back(
            ui::block({person.at + (Vec2{middle.x * side, -middle.y} - size * 0.5f) * scale, size * scale},
                      colour_of(tint), size.x));
        panel.angle = -degrees * side;
    };
    const Vec3 skin{0.96f, 0.85f, 0.74f};
    const Vec3 ink{0.12f, 0.12f, 0.16f};
    sprites.push_back(
        ui::block(standing(person.at + Vec2{0, 12 * scale}, Vec2{130, 26} * scale), {0, 0, 0, 0.22f}, 13));
    limb({0, 250}, {26, 125}, swing, colour * 0.6f);
    limb({-10, 140}, {34, 157}, -swing, colour * 0.3f);
    limb({10, 140}, {34, 157}, swing, colour * 0.4f);
    limb({0, 240}, {84, 165}, 0, colour * 0.9f);
    limb({2, 320}, {80, 80}, 0, skin);
    limb({24, 328}, {10, 10}, 0, ink);
    limb({26, 302}, {16, is_speaking(world, person) && world.state.ticks % 14 < 7 ? 13.0f : 4.0f}, 0, ink);
    limb({0, 250}, {26, 125}, person.pose.empty() ? -swing : 80, colour * 0.72f);
}

} // namespace tickyard::adventure
