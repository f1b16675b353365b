// Stamina and fall damage, which both profiles share.
#pragma once

#include "course/movement/body.h"
#include "course/movement/tuning.h"

namespace tickyard::course {

enum class Effort : std::uint8_t {
    resting,
    /// In the air, or asking for a sprint with no stamina left: stamina neither drains nor refills.
    straining,
    sprinting,
};

inline float stamina_after(float stamina, Effort effort, const Tuning& tuning) {
    if (!tuning.stamina) {
        return full_stamina;
    }
    if (effort == Effort::sprinting) {
        return std::max(stamina - tuning.stamina_drain * tuning.dt(), 0.0f);
    }
    return effort == Effort::resting ? std::min(stamina + tuning.stamina_refill * tuning.dt(), full_stamina) : stamina;
}

inline float fall_damage(float landing_speed, const Tuning& tuning) {
    return tuning.fall_damage ? full_health * progress(landing_speed, tuning.hurt_speed, tuning.kill_speed) : 0;
}

/// Ends a jump or a fall.
inline void touch_down(Body& body, float landing_speed, const Tuning& tuning) {
    body.health = std::max(body.health - fall_damage(landing_speed, tuning), 0.0f);
    body.motion.velocity.z = 0;
    body.traversal = Traversal::ground;
}

} // namespace tickyard::course
