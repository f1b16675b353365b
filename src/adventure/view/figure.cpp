#include "adventure/view/figure.h"

#include "adventure/view/paint.h"
#include "tickyard/core/maths.h"

namespace tickyard::adventure {
namespace {

constexpr Vec2 stock_size{120, 360};

bool is_speaking(const World& world, const Person& person) {
    return std::ranges::count(world.state.speech, person.id, &Speech::who) > 0;
}

const Skin& body_of(const Character& character, const Person& person) {
    auto pose = character.poses.find(person.pose);
    pose = pose == character.poses.end() && !person.pose.empty() ? character.poses.find("action") : pose;
    if (!person.route.empty()) {
        return character.walk.picture.empty() ? character.idle : character.walk;
    }
    return pose != character.poses.end() && !pose->second.picture.empty() ? pose->second : character.idle;
}

} // namespace

Drawable figure_of(const World& world, const Element& character) {
    const Character& looks = world.story->characters.find(character.id)->second;
    const Person person = world.person(character);
    const float scale = world.scale_at(person.at);
    const Vec2 whole = looks.idle.size.value_or(stock_size);
    Drawable drawable{&character, standing(person.at, whole * scale)};

    const auto add = [&](const Skin& skin, Vec2 usual_offset, int frame) {
        const Vec2 offset = skin.offset.value_or(usual_offset);
        const Rect box = standing(person.at + Vec2{person.looking_right ? offset.x : -offset.x, offset.y} * scale,
                                  skin.size.value_or(whole) * scale);
        if (std::optional<Panel> part = picture(*world.story, skin, box, frame, !person.looking_right)) {
            drawable.parts.push_back(std::move(*part));
            const float rise = std::max(drawable.box.corner.y - box.corner.y, 0.0f);
            drawable.box = {drawable.box.corner - Vec2{0, rise}, drawable.box.size + Vec2{0, rise}};
        }
    };
    const Skin& body = body_of(looks, person);
    const bool posed = &body != &looks.idle && &body != &looks.walk;
    add(body, {}, frame_at(body, world.state.ticks - (posed ? person.posed_at : 0), !posed));
    if (drawable.parts.empty()) {
        return drawable;
    }
    // A part as tall as the body was drawn in its place, and lies over it. A smaller head sits on top.
    const auto lies_over = [&](const Skin& skin) { return skin.size.value_or(whole).y == whole.y; };
    const Vec2 neck = looks.head.offset.value_or(lies_over(looks.head) ? Vec2{} : Vec2{0, -whole.y});
    add(looks.head, neck, frame_at(looks.head, world.state.ticks));
    add(looks.mouth, lies_over(looks.mouth) ? Vec2{} : neck,
        is_speaking(world, person) ? frame_at(looks.mouth, world.state.ticks) : 0);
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
