#include "objects/camera_rig.h"

#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"
#include "ui/painter.h"

namespace tickyard::objects {

Vec3 follow(Vec3 camera, Vec3 target, const Follow& rule) {
    const auto along = [&](float at, float towards) {
        const float wanted = rule.dead_zone > 0 ? approach(towards, at, rule.dead_zone) : towards;
        if (rule.longest_step == infinity) {
            return mix(at, wanted, rule.share);
        }
        return std::abs(wanted - at) <= rule.longest_step ? wanted : approach(at, wanted, rule.longest_step);
    };
    return {along(camera.x, target.x), along(camera.y, target.y), along(camera.z, target.z)};
}

void CameraArm::advance(Vec3 pivot, Vec3 arm, Vec3 velocity, float dt, Clearance clearance) {
    constexpr float foresight = 0.45f;
    // In lengths of the arm a second.
    constexpr float inward_speed = 1.6f;
    constexpr float outward_speed = 0.8f;
    const float whole = length(arm);
    const auto pull_at = [&](Vec3 from) { return whole * (1 - clearance(from, arm)); };
    const Vec3 stride = level(velocity) * foresight;
    const float now = pull_at(pivot);
    const float soon = stride != Vec3{} ? pull_at(pivot + stride * (0.95f * clearance(pivot, stride))) : now;
    hold = std::max(hold - dt, 0.0f);
    if (std::max(now, soon) >= goal || hold == 0) {
        hold = soon > std::max(now, goal) ? 1.2f * foresight : hold;
        goal = std::max(now, soon);
    }
    pulled = std::max(approach(pulled, goal, whole * dt * (goal > pulled ? inward_speed : outward_speed)), now);
}

void shake(Camera& camera, float strength, std::int64_t tick) {
    const SinCos way = sin_cos(Random{static_cast<std::uint64_t>(tick)}.between(0, 360));
    const bool is_flat = camera.pixels != Vec2{};
    const Vec3 right = is_flat ? Vec3{1, 0, 0} : direction_of(camera.heading - 90);
    const Vec3 top = is_flat ? Vec3{0, 1, 0} : direction_of(camera.heading, camera.pitch + 90);
    camera.position += (right * way.cos + top * way.sin) * strength;
}

void Shake::start(float of_strength, float for_seconds) {
    if (of_strength >= present_strength()) {
        *this = {of_strength, for_seconds, for_seconds};
    }
}

void Fade::start(float to, int ticks) {
    *this = {ticks == 0 ? to : dark, to, ticks};
}

void Fade::advance() {
    if (fade_left > 0) {
        const float share = 1 / static_cast<float>(fade_left--);
        dark = fade_left == 0 ? fading_to : mix(dark, fading_to, share);
    }
}

void Fade::draw(Scene& scene) const {
    if (dark > 0) {
        ui::over(scene, {{0.5f, 0.5f}}).fill(centred({}, {8000, 8000}), {0, 0, 0, dark});
    }
}

} // namespace tickyard::objects
