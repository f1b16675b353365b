#include "course/movement/mover.h"

#include "core/assert.h"
#include "course/movement/classic.h"
#include "course/movement/classic_walls.h"
#include "course/movement/climb.h"
#include "course/movement/modern.h"
#include "course/movement/vitals.h"
#include "sim/sticks.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

void take_off(Body& body, Traversal traversal, const Tuning& tuning) {
    body.climb.reset();
    body.motion.grounded = false;
    body.traversal = traversal;
    body.modern = {.sprinting = body.modern.sprinting};
    if (tuning.profile == Profile::classic) {
        body.classic = {.start_ticks = body.classic.start_ticks, .air_speed = body.speed(), .first_air_move = true};
    }
}

} // namespace

Body spawn_body(Vec3 at, float heading, const Tuning& tuning, const Solids& solids) {
    Body body{.motion = {.position = at, .peak = at.z}, .heading = wrap_degrees(heading), .traversal = Traversal::fall};
    const std::optional<Hit> ground = solids.cast({at + up * 2, down, 4});
    const bool classic = tuning.profile == Profile::classic;
    if (!ground) {
        body.classic.first_air_move = classic;
        return body;
    }

    const float z = ground->triangle->z_at(at);
    // A capsule touches a slope off-centre, which holds its lowest point a little above it.
    const float rest = classic ? z : z + tuning.radius * (1 / std::max(ground->normal.z, 0.1f) - 1);
    body.motion = {.position = level(at) + up * rest, .ground_normal = ground->normal, .ground_z = z, .peak = rest};
    if (classic || ground->normal.z >= walker_shape(tuning).floor_z) {
        body.motion.grounded = true;
        body.traversal = Traversal::ground;
    }
    return body;
}

Vec2 read_stick(Stick stick, Profile profile) {
    if (profile == Profile::modern) {
        return vector_of(stick);
    }
    // The classic pad has 95 steps each way.
    const auto axis = [](int percent) {
        const int steps = (std::abs(percent) * 95 + 50) / 100;
        return static_cast<float>(percent < 0 ? -steps : steps) / 95;
    };
    return past_dead_zone({axis(stick.x), axis(stick.y)});
}

void move_body(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    const bool was_climbing = body.climb.has_value();
    const float health_before = body.health;
    if (body.climb) {
        continue_climb(body, tuning);
    } else if (tuning.profile == Profile::classic) {
        move_classic(body, intent, tuning, solids);
    } else {
        move_modern(body, intent, tuning, solids);
    }

    TICKYARD_ASSERT(was_climbing || !body.climb || !body.motion.grounded);
    TICKYARD_ASSERT(body.health <= std::max(health_before, 0.0f));
    const bool running =
        tuning.profile == Profile::classic ? gait_of(body.speed(), tuning) >= Gait::run : intent.strength > 0;
    const bool straining = !body.motion.grounded || (running && intent.sprint);
    body.stamina = stamina_after(
        body.stamina,
        is_sprinting(body, tuning) ? Effort::sprinting : (straining ? Effort::straining : Effort::resting), tuning);
}

void drive_body(Body& body, Vec3 velocity, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    if (body.classic.crossed) {
        motion.position = body.visible_feet();
    }
    if (velocity.z > 0 || body.climb || !motion.grounded) {
        take_off(body, velocity.z > 0 ? Traversal::jump : Traversal::fall, tuning);
    }
    motion.velocity = velocity;
    walk(motion, velocity * tuning.dt(), walker_shape(tuning), solids);
    if (motion.grounded) {
        touch_down(body, 0, tuning);
    } else if (body.traversal == Traversal::ground) {
        take_off(body, Traversal::fall, tuning);
    }
}

void shove_body(Body& body, Vec3 move, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    if (move == Vec3{} || body.climb) {
        return;
    }
    const Motion before = motion;
    if (tuning.profile == Profile::modern) {
        walk(motion, move, walker_shape(tuning), solids);
        // Landing is the mover's business, which knows what it costs.
        motion.grounded = motion.grounded && before.grounded;
    } else if (motion.grounded) {
        slide_along_walls(motion, move, tuning, solids);
        motion.grounded = snap_to_ground(motion, solids);
    } else {
        fly_past_walls(body, move, tuning, solids);
    }
    motion.velocity = before.velocity;
    if (before.grounded && !motion.grounded) {
        take_off(body, Traversal::fall, tuning);
    }
}

bool drop_body(Body& body, float depth, const Tuning& tuning, const Solids& solids) {
    Motion& motion = body.motion;
    if (tuning.profile == Profile::classic) {
        return snap_to_ground(motion, solids, depth) && motion.ground_normal.z > tuning.floor_z();
    }
    // Start a little higher, in case the feet are just under the floor.
    constexpr float lift = 0.05f;
    motion.position.z += lift;
    motion.peak = motion.position.z;
    motion.grounded = false;
    walk(motion, down * (depth + lift), walker_shape(tuning), solids);
    return motion.grounded;
}

void put_body(Body& body, Vec3 position, const Tuning& tuning) {
    if (position.z != body.motion.position.z || body.climb) {
        take_off(body, Traversal::fall, tuning);
        body.motion.peak = position.z;
    }
    body.motion.position = position;
}

void set_velocity(Body& body, Vec3 velocity, const Tuning& tuning) {
    Motion& motion = body.motion;
    const bool launched = velocity.z > 0 && velocity.z != motion.velocity.z;
    motion.velocity = motion.grounded && !launched ? level(velocity) : velocity;
    if (launched || body.climb) {
        take_off(body, launched ? Traversal::jump : Traversal::fall, tuning);
    }
    // A classic body can only go the way it faces.
    if (tuning.profile == Profile::classic) {
        body.heading = body.speed() > 0 ? heading_of(velocity) : body.heading;
        body.classic.air_speed = motion.grounded ? 0 : body.speed();
    }
}

bool is_sprinting(const Body& body, const Tuning& tuning) {
    return tuning.profile == Profile::classic ? gait_of(body.speed(), tuning) == Gait::sprint : body.modern.sprinting;
}

} // namespace tickyard::course
