#include "objects/figure/posture.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

/// The height of the hips at which the lower foot is on the ground.
float hips_over_feet(const Posture& pose) {
    const auto drop = [&](const Limb& leg) {
        return bones::thigh * sin_cos(leg.swing - pose.tip).cos +
               bones::shin * sin_cos(leg.swing - pose.tip - leg.bend).cos;
    };
    return std::max(drop(pose.legs[0]), drop(pose.legs[1])) + bones::ankle;
}

} // namespace

Limb blended(const Limb& a, const Limb& b, float t) {
    return {mix(a.swing, b.swing, t), mix(a.spread, b.spread, t), mix(a.bend, b.bend, t)};
}

Posture blended(const Posture& a, const Posture& b, float t) {
    return {mix(a.hips, b.hips, t),
            mix(a.tip, b.tip, t),
            mix(a.roll, b.roll, t),
            mix(a.lean, b.lean, t),
            mix(a.twist, b.twist, t),
            mix(a.nod, b.nod, t),
            {blended(a.arms[0], b.arms[0], t), blended(a.arms[1], b.arms[1], t)},
            {blended(a.legs[0], b.legs[0], t), blended(a.legs[1], b.legs[1], t)}};
}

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
        // The knee folds most just after the foot leaves the ground.
        const float folding = (1 + sin_cos(phase + 25).cos) / 2;
        pose.legs[side] = {
            3 + 5 * moving + 14 * running + forward * (22 * moving + 18 * running + 9 * sprinting) + 52 * figure.squat,
            4 - 3 * moving,
            6 + 14 * running + folding * folding * (52 * moving + 42 * running + 12 * sprinting) + 88 * figure.squat};
        pose.arms[side] = {-4 * running - forward * (20 * moving + 24 * running + 14 * sprinting) + 20 * figure.squat,
                           7 + breath + 14 * figure.squat, 12 + 8 * moving + 62 * running - forward * 12 * moving};
    }
    // A runner is off the ground when the legs are furthest apart.
    const float flight = (1 - sin_cos(720 * figure.stride).cos) / 2;
    pose.hips.z = mix(hips_over_feet(pose), 0.85f + 0.07f * flight - 0.25f * figure.squat, running);
    return pose;
}

Posture in_the_air(float rising_speed, const Figure& figure) {
    Posture rising{.tip = 4,
                   .lean = 8,
                   .nod = -8,
                   .arms = {{{-40, 22, 50}, {70, 16, 70}}},
                   .legs = {{{72, 4, 100}, {-14, 4, 48}}}};
    Posture falling{.lean = 4, .nod = 12, .arms = {{{10, 62, 30}, {32, 56, 34}}}, .legs = {{{36, 6, 42}, {8, 6, 44}}}};
    Posture pose = blended(rising, falling, eased(-rising_speed, -2, 6));
    // The figure leads with whichever leg was coming forward.
    if (sin_cos(360 * figure.stride + 60).sin < 0) {
        std::swap(pose.arms[0], pose.arms[1]);
        std::swap(pose.legs[0], pose.legs[1]);
    }
    return pose;
}

Posture collapsed(const Posture& pose, float amount) {
    const Posture lying{.hips = {0, 0, 0.13f},
                        .tip = -88,
                        .nod = 6,
                        .arms = {{{0, 50, 10}, {4, 28, 16}}},
                        .legs = {{{4, 10, 6}, {30, 6, 62}}}};
    return blended(pose, lying, eased(amount, 0, 1));
}

} // namespace tickyard::objects
