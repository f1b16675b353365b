#include "course/view/figure.h"

#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Closes most of the gap in 1 / rate seconds, and then all of it, so that a body at rest has a state at rest.
float settle(float value, float goal, float rate, float dt) {
    const float next = mix(value, goal, std::min(rate * dt, 1.0f));
    return std::abs(next - goal) < 1e-3f ? goal : next;
}

/// How far the feet jumped up or down, beyond what following the floor explains.
float step_taken(const Body& before, const Body& after) {
    if (!before.motion.grounded || !after.motion.grounded) {
        return 0;
    }
    const Vec3 move = after.visible_feet() - before.visible_feet();
    const auto rise = [&](Vec3 normal) { return -dot(level(move), normal) / std::max(normal.z, 0.1f); };
    const float old_rise = rise(before.motion.ground_normal);
    const float new_rise = rise(after.motion.ground_normal);
    return move.z - std::clamp(move.z, std::min(old_rise, new_rise), std::max(old_rise, new_rise));
}

} // namespace

void animate(Figure& figure, const Body& before, const Body& after, const Tuning& tuning) {
    const float dt = tuning.dt();
    const bool airborne = after.traversal == Traversal::jump || after.traversal == Traversal::fall;
    figure.pace = settle(figure.pace, after.speed(), 12, dt);
    figure.air = settle(figure.air, airborne ? 1 : 0, airborne ? 12 : 20, dt);
    figure.lag = settle(std::clamp(figure.lag - step_taken(before, after), -0.5f, 0.5f), 0, 14, dt);

    const float landing =
        after.motion.grounded && !before.motion.grounded && !before.climb ? -before.motion.velocity.z : 0;
    figure.squat = std::max(settle(figure.squat, 0, 8, dt), progress(landing, 2, 14));

    const float turn_rate = wrap_degrees(after.heading - before.heading) / dt;
    figure.bank = settle(figure.bank, airborne ? 0 : std::clamp(turn_rate * figure.pace * 0.01f, -14.0f, 14.0f), 8, dt);

    const float stride_length = objects::stride_length(figure.pace) * (tuning.height / 1.8f);
    if (!airborne) {
        figure.stride += after.speed() * dt / stride_length;
    }
    figure.stride -= std::floor(figure.stride);
}

} // namespace tickyard::course
