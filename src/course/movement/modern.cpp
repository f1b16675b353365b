#include "course/movement/modern.h"

#include "course/movement/climb.h"
#include "course/movement/vitals.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

void steer(Body& body, const Intent& intent, const Tuning& tuning) {
    Motion& motion = body.motion;
    const bool wants_sprint = intent.sprint && intent.strength > 0 && body.stamina > 0;
    const Vec3 wish = intent.direction * (intent.strength * (wants_sprint ? tuning.sprint : tuning.run));
    const float grip = motion.grounded ? 1 : tuning.air_control;
    motion.velocity =
        approach(level(motion.velocity), wish, tuning.accel * grip * tuning.dt()) + up * motion.velocity.z;
    body.modern.sprinting = wants_sprint;
    if (intent.strength > 0) {
        body.heading = turn_towards(body.heading, heading_of(intent.direction), tuning.turn * tuning.dt());
    }
}

/// Applies gravity, and returns how far the body rises in this tick.
float fly(Body& body, const Intent& intent, const Tuning& tuning) {
    float& vz = body.motion.velocity.z;
    if (body.modern.can_cut && !intent.jump_held && vz > 0) {
        vz *= 1 - tuning.jump_cut;
    }
    body.modern.can_cut = body.modern.can_cut && intent.jump_held;
    // The mean of the speeds before and after traces the true parabola, so the apex is the same at any tick rate.
    const float before = vz;
    vz = std::max(vz - tuning.gravity * tuning.dt(), -tuning.max_fall);
    return (before + vz) / 2 * tuning.dt();
}

void jump_or_climb(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    ModernState& state = body.modern;
    // Each timer counts the tick that sets it, so even at 0 s a press on the ground works.
    state.coyote_ticks_left =
        body.motion.grounded ? tuning.ticks(tuning.coyote) + 1 : std::max(state.coyote_ticks_left - 1, 0);
    state.buffer_ticks_left =
        intent.jump_pressed ? tuning.ticks(tuning.buffer) + 1 : std::max(state.buffer_ticks_left - 1, 0);
    if (state.buffer_ticks_left == 0 || state.coyote_ticks_left == 0) {
        return;
    }

    if (body.motion.grounded && try_climb(body, intent, tuning, solids)) {
        state = {};
    } else if (tuning.jump > 0) {
        state = {.can_cut = true, .sprinting = state.sprinting};
        body.motion.grounded = false;
        body.motion.velocity.z = std::sqrt(2 * tuning.gravity * tuning.jump);
        body.traversal = Traversal::jump;
    }
}

} // namespace

WalkerShape walker_shape(const Tuning& tuning) {
    // A ramp of exactly `slope` degrees is a floor, whatever the rounding.
    return {tuning.radius, tuning.height, tuning.step, tuning.floor_z() - 2e-4f};
}

void move_modern(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    steer(body, intent, tuning);
    const bool was_grounded = motion.grounded;
    const Motion before = motion;
    const float rise = was_grounded ? 0 : fly(body, intent, tuning);
    walk(motion, level(motion.velocity) * tuning.dt() + up * rise, walker_shape(tuning), solids);

    if (motion.grounded && !was_grounded) {
        // The body met the floor part of the way through the tick, and so a little below its final speed.
        const float gained = 2 * tuning.gravity * std::max(before.position.z - motion.position.z, 0.0f);
        touch_down(body, std::min(-motion.velocity.z, std::sqrt(before.velocity.z * before.velocity.z + gained)),
                   tuning);
    } else if (!motion.grounded && was_grounded) {
        body.traversal = Traversal::fall;
    }
    if (body.health > 0) {
        jump_or_climb(body, intent, tuning, solids);
    }
}

} // namespace tickyard::course
