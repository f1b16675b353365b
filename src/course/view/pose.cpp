#include "course/view/pose.h"

#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

using tickyard::mix;

Limb mix(const Limb& a, const Limb& b, float t) {
    return {mix(a.swing, b.swing, t), mix(a.spread, b.spread, t), mix(a.bend, b.bend, t)};
}

Posture mix(const Posture& a, const Posture& b, float t) {
    return {mix(a.hips, b.hips, t),
            mix(a.tip, b.tip, t),
            mix(a.roll, b.roll, t),
            mix(a.lean, b.lean, t),
            mix(a.twist, b.twist, t),
            mix(a.nod, b.nod, t),
            {mix(a.arms[0], b.arms[0], t), mix(a.arms[1], b.arms[1], t)},
            {mix(a.legs[0], b.legs[0], t), mix(a.legs[1], b.legs[1], t)}};
}

/// The height of the hips at which the lower foot is on the ground.
float hips_over_feet(const Posture& pose) {
    const auto drop = [&](const Limb& leg) {
        return bones::thigh * sin_cos(leg.swing - pose.tip).cos +
               bones::shin * sin_cos(leg.swing - pose.tip - leg.bend).cos;
    };
    return std::max(drop(pose.legs[0]), drop(pose.legs[1])) + bones::ankle;
}

/// Standing, walking and running are one cycle whose swing grows with the pace.
Posture on_foot(const Figure& figure, float seconds) {
    const float moving = eased(figure.pace, 0.05f, 1.2f);
    const float running = eased(figure.pace, 1.9f, 5.0f);
    const float sprinting = eased(figure.pace, 6, 10);
    const float breath = sin_cos(seconds * 95).sin * (1 - moving);

    Posture pose{
        .tip = 5 * running + 6 * sprinting, .roll = figure.bank, .lean = 2 + 7 * running + 26 * figure.squat + breath};
    pose.twist = sin_cos(360 * figure.stride).sin * (5 * moving + 9 * running);
    pose.nod = -0.6f * (pose.tip + pose.lean);
    for (std::size_t side = 0; side < 2; ++side) {
        const float phase = 360 * figure.stride + (side == 0 ? 0.0f : 180.0f);
        const float forward = sin_cos(phase).sin;
        // The knee folds most just after the foot leaves the ground behind him.
        const float folding = (1 + sin_cos(phase + 25).cos) / 2;
        pose.legs[side] = {
            3 + 5 * moving + 14 * running + forward * (22 * moving + 18 * running + 9 * sprinting) + 52 * figure.squat,
            4 - 3 * moving,
            6 + 14 * running + folding * folding * (52 * moving + 42 * running + 12 * sprinting) + 88 * figure.squat};
        pose.arms[side] = {-4 * running - forward * (20 * moving + 24 * running + 14 * sprinting) + 20 * figure.squat,
                           7 + breath + 14 * figure.squat, 12 + 8 * moving + 62 * running - forward * 12 * moving};
    }
    // A runner is off the ground when his legs are furthest apart.
    const float flight = (1 - sin_cos(720 * figure.stride).cos) / 2;
    pose.hips.z = mix(hips_over_feet(pose), 0.85f + 0.07f * flight - 0.25f * figure.squat, running);
    return pose;
}

Posture in_the_air(const Body& body, const Figure& figure) {
    Posture rising{.tip = 4,
                   .lean = 8,
                   .nod = -8,
                   .arms = {{{-40, 22, 50}, {70, 16, 70}}},
                   .legs = {{{72, 4, 100}, {-14, 4, 48}}}};
    Posture falling{.lean = 4, .nod = 12, .arms = {{{10, 62, 30}, {32, 56, 34}}}, .legs = {{{36, 6, 42}, {8, 6, 44}}}};
    Posture pose = mix(rising, falling, eased(-body.motion.velocity.z, -2, 6));
    // He leads with whichever leg was coming forward.
    if (sin_cos(360 * figure.stride + 60).sin < 0) {
        std::swap(pose.arms[0], pose.arms[1]);
        std::swap(pose.legs[0], pose.legs[1]);
    }
    return pose;
}

/// Bends the arms so that the hands reach a point ahead of him, as nearly as they can.
void reach_for(Posture& pose, Vec3 grip, float amount) {
    const float chest = pose.tip + pose.lean;
    const Vec3 shoulder =
        pose.hips + direction_of(0, 90 - pose.tip) * bones::waist + direction_of(0, 90 - chest) * bones::spine;
    const Vec2 way{grip.y - shoulder.y, grip.z - shoulder.z};
    const float stretch = std::clamp(length(way) / (bones::upper_arm + bones::forearm), 0.25f, 1.0f);
    const float half_bend = atan2_degrees(std::sqrt(1 - stretch * stretch), stretch);
    const float aim = wrap_degrees(atan2_degrees(way.x, -way.y) - 60) + 60;
    for (Limb& arm : pose.arms) {
        arm = mix(arm, {aim + chest - half_bend, 8, 2 * half_bend}, amount);
    }
}

struct Key {
    float at;
    Posture pose;
};

Posture through(std::span<const Key> keys, float at) {
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].at < at) {
        ++next;
    }
    return mix(keys[next - 1].pose, keys[next].pose, eased(at, keys[next - 1].at, keys[next].at));
}

/// In both climbs the keys give the hips' height above the ground that he started on.
Posture up_a_wall(const Posture& walking, float height, float effort) {
    const auto hips = [](float forward, float z) { return Vec3{0, forward, z}; };
    Posture standing = walking;
    standing.hips.z += height;
    const std::array keys{Key{0, walking},
                          Key{0.14f,
                              {.hips = hips(-0.08f, std::max(height - 0.95f, 0.8f)),
                               .lean = 10,
                               .nod = -25,
                               .legs = {{{48, 6, 84}, {14, 6, 36}}}}},
                          Key{0.34f,
                              {.hips = hips(-0.1f, std::max(height - 0.5f, 0.85f)),
                               .lean = 16,
                               .nod = -16,
                               .legs = {{{22, 6, 50}, {62, 8, 104}}}}},
                          Key{0.54f,
                              {.hips = hips(-0.02f, std::max(height + 0.04f, 0.95f)),
                               .tip = 14,
                               .lean = 36,
                               .nod = -30,
                               .legs = {{{108, 26, 124}, {16, 4, 30}}}}},
                          Key{0.76f,
                              {.hips = hips(-0.1f, height + 0.5f),
                               .tip = 16,
                               .lean = 36,
                               .nod = -34,
                               .arms = {{{50, 16, 24}, {50, 16, 24}}},
                               .legs = {{{116, 10, 128}, {62, 6, 124}}}}},
                          Key{1, standing}};
    return through(keys, effort);
}

Posture over_a_fence(const Posture& walking, float height, float effort) {
    const auto hips = [](float z) { return Vec3{0, 0, z}; };
    const std::array keys{Key{0, walking},
                          Key{0.2f,
                              {.hips = hips(std::max(height - 0.6f, 0.85f)),
                               .lean = 22,
                               .nod = -24,
                               .legs = {{{60, 6, 96}, {6, 6, 36}}}}},
                          Key{0.42f,
                              {.hips = hips(height + 0.26f),
                               .tip = 14,
                               .roll = 48,
                               .lean = 30,
                               .nod = -30,
                               .legs = {{{76, -24, 84}, {60, 36, 66}}}}},
                          Key{0.62f,
                              {.hips = hips(height + 0.22f),
                               .tip = -12,
                               .roll = 34,
                               .lean = 22,
                               .arms = {{{-24, 20, 14}, {30, 70, 30}}},
                               .legs = {{{66, -14, 44}, {74, 22, 60}}}}},
                          Key{0.88f,
                              {.hips = hips(0.72f),
                               .lean = 24,
                               .nod = -12,
                               .arms = {{{24, 30, 40}, {24, 30, 40}}},
                               .legs = {{{50, 6, 82}, {38, 6, 80}}}}},
                          Key{1, walking}};
    return through(keys, effort);
}

Posture climbing(const Posture& walking, const Body& body, const Climb& climb, float scale) {
    const float height = (climb.grip.z - climb.foot.z) / scale;
    const float effort = climb.effort();
    const bool vault = is_vault(body.traversal);
    Posture pose = vault ? over_a_fence(walking, height, effort) : up_a_wall(walking, height, effort);
    pose.hips.z -= (body.motion.position.z - climb.foot.z) / scale;
    const Vec3 grip = turned(climb.grip - body.motion.position, sin_cos(-body.heading)) / scale;
    const float let_go = vault ? 0.46f : 0.6f;
    reach_for(pose, grip + up * 0.04f, eased(effort, 0, 0.1f) * (1 - eased(effort, let_go, let_go + 0.14f)));
    return pose;
}

} // namespace

Posture pose_of(const Body& body, const Figure& figure, float seconds, float scale) {
    const Posture walking = on_foot(figure, seconds);
    return body.climb ? climbing(walking, body, *body.climb, scale)
                      : mix(walking, in_the_air(body, figure), figure.air);
}

Posture collapsed(const Posture& pose, float amount) {
    const Posture lying{.hips = {0, 0, 0.13f},
                        .tip = -88,
                        .nod = 6,
                        .arms = {{{0, 50, 10}, {4, 28, 16}}},
                        .legs = {{{4, 10, 6}, {30, 6, 62}}}};
    return mix(pose, lying, eased(amount, 0, 1));
}

} // namespace tickyard::course
