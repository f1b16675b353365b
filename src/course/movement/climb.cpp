#include "course/movement/climb.h"

#include "core/assert.h"
#include "course/layout/layout.h"
#include "course/movement/classic.h"
#include "course/movement/modern.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Heights above the feet, m. A face that meets only the low ray is short; one that meets the clear ray is no fence.
constexpr float low_ray = 0.69f;
constexpr float high_ray = 1.7f;
constexpr float clear_ray = 2.5f;
/// A top lower than this is just the ground on the other side.
constexpr float lowest_top = 0.25f;

/// Metres behind the face at which a top is looked for, and at which a wall climb ends.
constexpr float probe_depth = 0.4f;
constexpr float wall_end_depth = 0.5f;

/// The reaches are in metres to the face.
struct ClimbKind {
    Traversal traversal;
    float standing_reach;
    float running_reach;
    float seconds;
};

/// The heights above the feet, in metres, that make a climb tall or short.
struct HeightRange {
    float probe_from;
    float lowest;
    float highest;
    ClimbKind wall;
    ClimbKind fence;
};

constexpr HeightRange tall_heights{3.0f,
                                   highest_short_climb,
                                   highest_climb,
                                   {Traversal::wall, 1.18f, 4.5f, 65 / 30.0f},
                                   {Traversal::fence, 1.23f, 4.5f, 39 / 30.0f}};
constexpr HeightRange short_heights{1.8f,
                                    0.7f,
                                    highest_short_climb,
                                    {Traversal::short_wall, 0.93f, 3.41f, 40 / 30.0f},
                                    {Traversal::short_fence, 0.81f, 3.06f, 39 / 30.0f}};

struct Obstacle {
    Hit face;
    const HeightRange* heights;
};

std::optional<Obstacle> find_obstacle(const Ray& lower, const Ray& higher, const Solids& solids) {
    const std::optional<Hit> low = solids.cast(lower);
    const std::optional<Hit> high = solids.cast(higher);
    if (high && (!low || std::abs(low->at - high->at) <= 0.1f)) {
        return Obstacle{*high, &tall_heights};
    }
    return low ? std::optional(Obstacle{*low, &short_heights}) : std::nullopt;
}

/// Where a vault ends: clear of the fence's back, but not through whatever stands behind it.
Vec3 far_side(const Hit& face, Vec3 inward, float radius, const Solids& solids) {
    const Vec3 probe = face.point + inward * probe_depth;
    const float back = probe_depth - solids.cast({probe, -inward, probe_depth}).value_or(Hit{.at = probe_depth}).at;
    const float room = radius + 0.1f;
    const std::optional<Hit> beyond = solids.cast({probe, inward, 2 * room});
    return face.point + inward * (back + (beyond ? std::min(room, (probe_depth + beyond->at - back) / 2) : room));
}

/// The modern body is a real capsule. It needs ground all the way to the foot, nothing in the way there or overhead,
/// and room at the end, which may be up to a step higher than was planned.
bool make_room(Climb& climb, const Tuning& tuning, const Solids& solids) {
    const Vec3 approach = climb.foot - climb.start;
    const int paces = static_cast<int>(length(approach) / (2 * tuning.radius));
    for (int pace = 1; pace <= paces; ++pace) {
        const Vec3 place = climb.start + approach * (static_cast<float>(pace) / static_cast<float>(paces));
        if (!solids.sweep(sphere(place + up, tuning.radius / 2), down * 2)) {
            return false;
        }
    }
    // A slimmer body with its knees up, which kerbs and the face itself do not stop.
    const float slim = tuning.radius / 2;
    const auto torso = [&](Vec3 feet) {
        return Capsule{feet + up * std::min(low_ray + slim, tuning.height - slim), feet + up * (tuning.height - slim),
                       slim};
    };
    if (solids.sweep(torso(climb.start), approach) ||
        solids.sweep(torso(climb.foot), up * (climb.end.z - climb.foot.z - 0.01f))) {
        return false;
    }

    for (const float lift : {0.0f, tuning.step / 2, tuning.step}) {
        if (fits(climb.end + up * lift, walker_shape(tuning), solids)) {
            climb.end.z += lift;
            return true;
        }
    }
    return false;
}

} // namespace

bool is_climbable(const Triangle& triangle) {
    return (triangle.flags & (player_climb_flag | climb_flag)) != 0;
}

bool is_running(const Body& body, const Tuning& tuning) {
    return tuning.profile == Profile::classic ? gait_of(body.speed(), tuning) >= Gait::run
                                              : body.speed() >= 0.8f * tuning.run;
}

std::array<Ray, 3> climbing_rays(Vec3 feet, Vec3 direction, bool running) {
    const auto at = [&](float height) { return Ray{feet + up * height, direction, running ? 4.5f : 1.5f}; };
    return {at(low_ray), at(high_ray), at(clear_ray)};
}

bool try_climb(Body& body, const Intent& intent, const Tuning& tuning, const Solids& solids) {
    if (!tuning.climb || intent.strength == 0) {
        return false;
    }
    const Vec3 feet = body.motion.position;
    const bool running = is_running(body, tuning);
    const auto [low, high, clear] = climbing_rays(feet, intent.direction, running);
    const std::optional<Obstacle> obstacle = find_obstacle(low, high, solids);
    if (!obstacle) {
        return false;
    }
    const Hit& face = obstacle->face;
    const HeightRange& heights = *obstacle->heights;
    if (!is_climbable(*face.triangle) || dot(face.normal, intent.direction) >= -0.7f) {
        return false;
    }

    const Vec3 inward = -normalised(level(face.normal));
    const Vec3 base = level(face.point) + up * feet.z;
    const Vec3 probe = base + inward * probe_depth + up * heights.probe_from;
    if (solids.contains(probe)) {
        return false;
    }
    const std::optional<Hit> top = solids.cast({probe, down, heights.probe_from - lowest_top});

    constexpr float rounding = 1e-4f;
    Climb climb{.start = feet,
                .foot = base - inward * std::min(tuning.radius, dot(base - feet, inward)),
                .entry_speed = body.speed()};
    if (top) {
        const float height = top->point.z - feet.z;
        if (height < heights.lowest - rounding || height > heights.highest + rounding) {
            return false;
        }
        climb.grip = base + up * height;
        // A top that is only just deep enough to be found has nothing further back to stand on.
        const Vec3 end = climb.grip + inward * wall_end_depth;
        climb.end = solids.blocks({end + up * 0.5f, down, 1}) ? end : climb.grip + inward * (probe_depth / 2);
    } else {
        if (solids.blocks(clear)) {
            return false;
        }
        const std::optional<Hit> rail =
            solids.cast({base + inward * 0.005f + up * clear_ray, down, clear_ray - low_ray});
        climb.grip = rail ? rail->point : face.point;
        climb.end = level(far_side(face, inward, tuning.radius, solids)) + up * feet.z;
    }

    const ClimbKind& kind = top ? heights.wall : heights.fence;
    if (face.at > (running ? kind.running_reach : kind.standing_reach)) {
        return false;
    }
    if (tuning.profile == Profile::modern && !make_room(climb, tuning, solids)) {
        return false;
    }
    climb.ticks = tuning.ticks(kind.seconds);
    const float approach_seconds = length(climb.foot - feet) / std::max(climb.entry_speed, 2.0f);
    climb.approach_ticks = std::clamp(tuning.ticks(approach_seconds), 1, climb.ticks * 2 / 5);
    TICKYARD_ASSERT(climb.approach_ticks > 0 && climb.approach_ticks < climb.ticks);

    body.climb = climb;
    body.traversal = kind.traversal;
    body.motion.grounded = false;
    return true;
}

void continue_climb(Body& body, const Tuning& tuning) {
    TICKYARD_ASSERT(body.climb);
    Climb& climb = *body.climb;
    Motion& motion = body.motion;
    const Vec3 before = motion.position;
    const Vec3 inward = normalised(level(climb.end - climb.foot));
    body.heading = turn_towards(body.heading, heading_of(inward), 600 * tuning.dt());

    if (++climb.tick >= climb.ticks) {
        // The next move finds the ground here, or starts a fall.
        motion = {.position = climb.end,
                  .velocity = inward * std::min(climb.entry_speed, tuning.run),
                  .grounded = true,
                  .ground_z = climb.end.z,
                  .peak = climb.end.z};
        body.traversal = Traversal::ground;
        body.climb.reset();
        return;
    }
    if (climb.tick <= climb.approach_ticks) {
        motion.position =
            mix(climb.start, climb.foot, static_cast<float>(climb.tick) / static_cast<float>(climb.approach_ticks));
    } else {
        const float across =
            is_vault(body.traversal) ? eased(climb.effort(), 0.15f, 0.95f) : eased(climb.effort(), 0.45f, 1);
        motion.position = level(mix(climb.foot, climb.end, across)) +
                          up * mix(climb.foot.z, climb.end.z, eased(climb.effort(), 0.05f, 0.75f));
    }
    motion.velocity = (motion.position - before) * static_cast<float>(tuning.rate);
}

} // namespace tickyard::course
