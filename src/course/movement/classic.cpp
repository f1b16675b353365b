#include "course/movement/classic.h"

#include "course/movement/classic_walls.h"
#include "course/movement/climb.h"
#include "course/movement/vitals.h"
#include "tickyard/core/maths.h"

#include <utility>

namespace tickyard::course {
namespace {

constexpr float running_stick = 0.95f;

/// Speeds on the ticks that follow a stand, m/s.
constexpr float walk_start_speed = 0.762f;
constexpr std::array<float, classic_start_ticks> run_start_speeds{
    0, 2.773f, 2.486f, 2.558f, 2.629f, 2.844f, 3.346f, 3.895f, 4.540f, 5.112f, 5.399f, 5.614f, 5.686f};

constexpr int skid_ticks = 24;
constexpr float skid_distance = 1.63f;
constexpr int landing_ticks = 11;
constexpr float landing_speed = 4.23f;
constexpr float least_jump_speed = 3.3f;

/// Degrees a tick, by gait, and in a jump.
constexpr std::array<float, 5> turn_rates{20, 20, 18, 18, 16};
constexpr float jump_turn_rate = 4;

/// The ground ray starts this far above the feet.
constexpr float snap_up = 1.0f;
/// How far under a floor the feet must be before the body lands on it.
constexpr float landing_depth = 0.17f;

float coasting_speed(Body& body, const Tuning& tuning) {
    ClassicState& state = body.classic;
    if (state.start_ticks > 0 && gait_of(body.speed(), tuning) == Gait::sprint) {
        state.skid_ticks_left = skid_ticks;
    }
    state.start_ticks = 0;
    state.landing_ticks_left = 0;
    if (state.skid_ticks_left == 0) {
        return 0;
    }
    // Speeds of 24, 23, ... 1 parts add up to the whole skid.
    constexpr float parts = skid_ticks * (skid_ticks + 1) / 2.0f;
    return skid_distance / parts * static_cast<float>(state.skid_ticks_left-- * tuning.rate);
}

float ground_speed(Body& body, const Intent& intent, const Tuning& tuning) {
    if (intent.strength == 0) {
        return coasting_speed(body, tuning);
    }
    ClassicState& state = body.classic;
    if (std::exchange(state.skid_ticks_left, 0) > 0) {
        state.start_ticks = classic_start_ticks;
    }
    if (state.landing_ticks_left > 0) {
        --state.landing_ticks_left;
        return std::min(landing_speed, tuning.run);
    }

    const bool runs = intent.strength > running_stick;
    const float wanted = runs ? (intent.sprint && body.stamina > 0 ? tuning.sprint : tuning.run) : tuning.walk;
    if (state.start_ticks >= classic_start_ticks) {
        return std::min(wanted, body.speed() + tuning.accel * tuning.dt());
    }
    const auto tick = static_cast<std::size_t>(std::max(state.start_ticks++, 0));
    return std::min(wanted, runs || tick == 0 ? run_start_speeds[tick] : walk_start_speed);
}

void face(Body& body, const Intent& intent, float degrees) {
    if (intent.strength > 0) {
        body.heading = turn_towards(body.heading, heading_of(intent.direction), degrees);
    }
}

void leave_ground(Body& body, Traversal traversal, float speed, float vz) {
    body.traversal = traversal;
    body.motion.grounded = false;
    body.motion.velocity = direction_of(body.heading) * speed + up * vz;
    body.classic = {.start_ticks = body.classic.start_ticks, .air_speed = speed, .first_air_move = true};
}

void stand_on(Motion& motion, float z, Vec3 normal) {
    motion.position.z = z;
    motion.grounded = true;
    motion.ground_normal = normal;
    motion.ground_z = z;
}

void move_on_ground(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    face(body, intent, turn_rates[static_cast<std::size_t>(gait_of(body.speed(), tuning))]);
    motion.velocity = direction_of(body.heading) * ground_speed(body, intent, tuning);
    const float flatness = motion.ground_normal.z;
    const float scale = flatness < 0.95f ? std::clamp(0.6f + 0.3f * (flatness - 0.5f), 0.5f, 1.0f) : 1;
    slide_along_walls(motion, carry_rounding(motion, motion.velocity * (scale * tuning.dt())), tuning, solids);
    if (!snap_to_ground(motion, solids)) {
        leave_ground(body, Traversal::fall, body.speed(), 0);
    }
}

/// The highest floor within the ground ray's reach above the feet.
std::optional<CrossedFloor> floor_above(Vec3 feet, const Tuning& tuning, const Solids& solids) {
    const std::optional<Hit> hit = solids.cast({feet + up * snap_up, down, snap_up});
    return hit && hit->normal.z > tuning.floor_z() ? std::optional(CrossedFloor{hit->point, hit->normal})
                                                   : std::nullopt;
}

/// The floor that this tick will land the body on, if its feet are deep enough under one.
std::optional<CrossedFloor> floor_to_land_on(const Body& body, const Tuning& tuning, const Solids& solids) {
    const Vec3 feet = body.motion.position;
    for (const std::optional<CrossedFloor>& floor : {floor_above(feet, tuning, solids), body.classic.crossed}) {
        if (floor && floor->z_at(feet) - feet.z >= landing_depth) {
            return floor;
        }
    }
    return std::nullopt;
}

void move_in_air(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    ClassicState& state = body.classic;
    const std::optional<CrossedFloor> floor = floor_to_land_on(body, tuning, solids);
    const float impact = -motion.velocity.z;
    if (floor) {
        state.crossed = floor;
    } else if (state.crossed && ++state.crossed->moves_since >= 2) {
        state.crossed.reset();
    }

    if (body.traversal == Traversal::jump) {
        face(body, intent, jump_turn_rate);
    }
    const float pull = std::exchange(state.first_air_move, false) ? 0 : tuning.gravity * tuning.dt();
    motion.velocity =
        direction_of(body.heading) * state.air_speed + up * std::max(motion.velocity.z - pull, -tuning.max_fall);
    fly_past_walls(body, motion.velocity * tuning.dt(), tuning, solids);
    if (!floor) {
        // The body may have sunk in too slowly to land yet, or gone under a floor from its side. It must still not be
        // seen.
        const std::optional<CrossedFloor> above = floor_above(motion.position, tuning, solids);
        if (above && above->point.z > body.visible_feet().z + 0.001f) {
            state.crossed = CrossedFloor{above->point, above->normal, 1};
        }
        return;
    }

    stand_on(motion, floor->z_at(motion.position), floor->normal);
    snap_to_ground(motion, solids);
    const bool carries_on = intent.strength > 0 && state.start_ticks > 0;
    state = {.start_ticks = carries_on ? classic_start_ticks : 0,
             .landing_ticks_left = carries_on && body.traversal == Traversal::jump ? landing_ticks : 0};
    touch_down(body, impact, tuning);
}

/// The launch that reaches `tuning.jump`, given that the first move has no gravity; to the nearest 0.01 m/s.
float launch_speed(const Tuning& tuning) {
    const float head_start = tuning.gravity * tuning.dt() / 2;
    return std::round((std::sqrt(head_start * head_start + 2 * tuning.gravity * tuning.jump) - head_start) * 100) / 100;
}

void climb_or_jump(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    const Gait gait = gait_of(body.speed(), tuning);
    if (try_climb(body, intent, tuning, solids)) {
        body.classic = {.start_ticks = classic_start_ticks};
        return;
    }
    if (intent.strength <= running_stick || body.speed() <= std::min(least_jump_speed, tuning.run / 2) ||
        tuning.jump == 0) {
        return;
    }
    // An early press for a climb must not become a jump into the wall.
    const std::optional<Hit> ahead = solids.cast({body.motion.position + up * 1.7f, intent.direction, 5.5f});
    if (tuning.climb && ahead && is_climbable(*ahead->triangle)) {
        return;
    }
    leave_ground(body, Traversal::jump, gait == Gait::sprint ? tuning.sprint : tuning.run, launch_speed(tuning));
}

} // namespace

bool snap_to_ground(Motion& motion, const Solids& solids, float depth) {
    const std::optional<Hit> ground = solids.cast({motion.position + up * snap_up, down, snap_up + depth});
    if (ground) {
        stand_on(motion, ground->triangle->z_at(motion.position), ground->normal);
    }
    return ground.has_value();
}

Gait gait_of(float speed, const Tuning& tuning) {
    const std::array speeds{0.0f, tuning.walk, tuning.jog, tuning.run, tuning.sprint};
    const auto nearest = std::ranges::min_element(speeds, {}, [speed](float each) { return std::abs(each - speed); });
    return static_cast<Gait>(nearest - speeds.begin());
}

void move_classic(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    if (body.motion.grounded) {
        move_on_ground(body, intent, tuning, solids);
    } else {
        move_in_air(body, intent, tuning, solids);
    }
    if (intent.jump_pressed && body.motion.grounded && body.health > 0) {
        climb_or_jump(body, intent, tuning, solids);
    }
}

} // namespace tickyard::course
