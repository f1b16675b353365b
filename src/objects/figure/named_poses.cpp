#include "objects/figure/named_poses.h"

#include "core/transformed.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

Posture at_pace(float pace, float seconds) {
    const float strides = seconds * pace / stride_length(pace);
    return on_foot({.stride = strides - std::floor(strides), .pace = pace}, seconds);
}

Posture waving(float seconds) {
    Posture pose = at_pace(0, seconds);
    pose.arms[1] = {10, 148 + 18 * sin_cos(600 * seconds).sin, 25};
    return pose;
}

Posture cheering(float seconds) {
    const float hop = sin_cos(720 * seconds).sin;
    Posture pose = on_foot({.squat = 0.25f * std::max(-hop, 0.0f)}, seconds);
    pose.hips.z += 0.12f * std::max(hop, 0.0f);
    pose.arms[0] = pose.arms[1] = {10, 150 + 10 * hop, 20};
    return pose;
}

Posture sitting(float /*seconds*/) {
    return {.hips = {0, 0, bones::shin + bones::ankle},
            .lean = 4,
            .arms = {{{20, 6, 45}, {20, 6, 45}}},
            .legs = {{{88, 6, 88}, {88, 6, 88}}}};
}

Posture aiming(float seconds) {
    Posture pose = at_pace(0, seconds);
    pose.arms = {{{80, -16, 14}, {88, -8, 4}}};
    return pose;
}

struct NamedPose {
    std::string_view name;
    Posture (*at)(float seconds);
};

constexpr std::array<NamedPose, 12> poses{{
    {"stand", [](float seconds) { return at_pace(0, seconds); }},
    {"walk", [](float seconds) { return at_pace(1.6f, seconds); }},
    {"run", [](float seconds) { return at_pace(6, seconds); }},
    {"sprint", [](float seconds) { return at_pace(9.5f, seconds); }},
    {"jump", [](float) { return in_the_air(5, {}); }},
    {"fall", [](float) { return in_the_air(-8, {}); }},
    {"crouch", [](float seconds) { return on_foot({.squat = 1}, seconds); }},
    {"sit", sitting},
    {"lie", [](float) { return collapsed({}, 1); }},
    {"wave", waving},
    {"cheer", cheering},
    {"aim", aiming},
}};

} // namespace

std::vector<std::string_view> pose_names() {
    return transformed(poses, &NamedPose::name);
}

Posture pose_named(std::string_view name, float seconds) {
    const auto found = std::ranges::find(poses, name, &NamedPose::name);
    return (found != poses.end() ? *found : poses.front()).at(seconds);
}

} // namespace tickyard::objects
