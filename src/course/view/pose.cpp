#include "course/view/pose.h"

#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

using objects::Limb;
namespace bones = objects::bones;

/// Bends the arms so that the hands reach a point ahead of the body, as nearly as they can.
void reach_for(Posture& pose, Vec3 grip, float amount) {
    const float chest = pose.tip + pose.lean;
    const Vec3 shoulder =
        pose.hips + direction_of(0, 90 - pose.tip) * bones::waist + direction_of(0, 90 - chest) * bones::spine;
    const Vec2 way{grip.y - shoulder.y, grip.z - shoulder.z};
    const float stretch = std::clamp(length(way) / (bones::upper_arm + bones::forearm), 0.25f, 1.0f);
    const float half_bend = atan2_degrees(std::sqrt(1 - stretch * stretch), stretch);
    const float aim = wrap_degrees(atan2_degrees(way.x, -way.y) - 60) + 60;
    for (Limb& arm : pose.arms) {
        arm = blended(arm, {aim + chest - half_bend, 8, 2 * half_bend}, amount);
    }
}

/// In both climbs, the keys give the hips' height above the ground where the climb started.
Posture up_a_wall(const Posture& walking, float height, float effort) {
    const auto hips = [](float forward, float z) { return Vec3{0, forward, z}; };
    Posture standing = walking;
    standing.hips.z += height;
    const std::initializer_list<PoseKey> keys{{0, walking},
                                              {0.14f,
                                               {.hips = hips(-0.08f, std::max(height - 0.95f, 0.8f)),
                                                .lean = 10,
                                                .nod = -25,
                                                .legs = {{{48, 6, 84}, {14, 6, 36}}}}},
                                              {0.34f,
                                               {.hips = hips(-0.1f, std::max(height - 0.5f, 0.85f)),
                                                .lean = 16,
                                                .nod = -16,
                                                .legs = {{{22, 6, 50}, {62, 8, 104}}}}},
                                              {0.54f,
                                               {.hips = hips(-0.02f, std::max(height + 0.04f, 0.95f)),
                                                .tip = 14,
                                                .lean = 36,
                                                .nod = -30,
                                                .legs = {{{108, 26, 124}, {16, 4, 30}}}}},
                                              {0.76f,
                                               {.hips = hips(-0.1f, height + 0.5f),
                                                .tip = 16,
                                                .lean = 36,
                                                .nod = -34,
                                                .arms = {{{50, 16, 24}, {50, 16, 24}}},
                                                .legs = {{{116, 10, 128}, {62, 6, 124}}}}},
                                              {1, standing}};
    return through(keys, effort);
}

Posture over_a_fence(const Posture& walking, float height, float effort) {
    const auto hips = [](float z) { return Vec3{0, 0, z}; };
    const std::initializer_list<PoseKey> keys{
        {0, walking},
        {0.2f,
         {.hips = hips(std::max(height - 0.6f, 0.85f)), .lean = 22, .nod = -24, .legs = {{{60, 6, 96}, {6, 6, 36}}}}},
        {0.42f,
         {.hips = hips(height + 0.26f),
          .tip = 14,
          .roll = 48,
          .lean = 30,
          .nod = -30,
          .legs = {{{76, -24, 84}, {60, 36, 66}}}}},
        {0.62f,
         {.hips = hips(height + 0.22f),
          .tip = -12,
          .roll = 34,
          .lean = 22,
          .arms = {{{-24, 20, 14}, {30, 70, 30}}},
          .legs = {{{66, -14, 44}, {74, 22, 60}}}}},
        {0.88f,
         {.hips = hips(0.72f),
          .lean = 24,
          .nod = -12,
          .arms = {{{24, 30, 40}, {24, 30, 40}}},
          .legs = {{{50, 6, 82}, {38, 6, 80}}}}},
        {1, walking}};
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

Posture through(std::initializer_list<PoseKey> keys, float at) {
    const PoseKey* next = keys.begin() + 1;
    while (next + 1 != keys.end() && next->at < at) {
        ++next;
    }
    return blended(next[-1].pose, next->pose, eased(at, next[-1].at, next->at + 1e-3f));
}

Posture pose_of(const Body& body, const Figure& figure, float seconds, float scale) {
    const Posture walking = on_foot(figure, seconds);
    return body.climb ? climbing(walking, body, *body.climb, scale)
                      : blended(walking, in_the_air(body.motion.velocity.z, figure), figure.air);
}

} // namespace tickyard::course
