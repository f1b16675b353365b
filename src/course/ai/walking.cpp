// How a fighter gets to where it wants to be.
#include "course/ai/brain.h"

#include "course/combat/melee.h"
#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Seconds between searches, and after one that found no way.
constexpr float replan_time = 0.6f;
constexpr float retry_time = 2;
/// It runs when the goal is further than this, m.
constexpr float running_distance = 3.5f;
constexpr float walking_stick = 0.4f;

void plan_route(Npc& fighter, Vec3 goal, const Perception& perception) {
    Brain& brain = fighter.brain;
    brain.replan = std::max(brain.replan - 1, 0);
    if (brain.replan == 0 && fighter.body.motion.grounded && perception.navigator.has_time()) {
        Navigator::Route route = perception.navigator.find(fighter.feet(), goal);
        brain.route = std::move(route.corners);
        // By id, so that a crowd does not all search on one tick.
        brain.replan =
            perception.tuning.ticks(route.reached ? replan_time : retry_time) + static_cast<int>(-fighter.id % 7);
        brain.lost = !route.reached;
    }
    const float near = std::max(0.2f, 1.2f * fighter.body.speed() * perception.tuning.dt());
    while (!brain.route.empty() && length(level(brain.route.back() - fighter.feet())) <= near) {
        brain.route.pop_back();
    }
}

/// Whether someone other than its foe stands just ahead.
bool is_crowded(const Npc& fighter, Vec3 way, const Perception& perception) {
    const float space = personal_space(perception.tuning);
    bool crowded = false;
    perception.crowd.for_each_near(fighter.feet(), [&](const Person& other) {
        const Vec3 apart = other.feet() - fighter.feet();
        const float distance = length(apart);
        crowded = crowded || (distance < 1.25f * space && dot(apart, way) > 0.45f * distance &&
                              other.id != fighter.brain.foe && dot(other.body.motion.velocity, way) < 1);
    });
    return crowded;
}

} // namespace

Stick stick_towards(Vec3 way, float strength) {
    const Vec3 push = normalised(level(way)) * (100 * strength);
    return {static_cast<std::int8_t>(std::lround(push.x)), static_cast<std::int8_t>(std::lround(push.y))};
}

Stick head_for(Npc& fighter, Vec3 goal, const Perception& perception) {
    const Brain& brain = fighter.brain;
    plan_route(fighter, goal, perception);
    // It has gone as near as there is a way to, or is waiting for its turn to search.
    if (brain.route.empty() && (brain.lost || (brain.replan == 0 && fighter.body.speed() == 0))) {
        return {};
    }
    const Vec3 to_next = level((brain.route.empty() ? goal : brain.route.back()) - fighter.feet());
    const Vec3 way = normalised(to_next);
    if (is_crowded(fighter, way, perception)) {
        // Each has a side that it tries first, so that a crowd closes round its foe and does not queue.
        for (const float side : {1.0f, -1.0f}) {
            const Vec3 round = turned(way, sin_cos(fighter.id % 2 == 0 ? 75 * side : -75 * side));
            const Vec3 there = fighter.feet() + round * (perception.tuning.radius + 0.3f);
            if (!is_crowded(fighter, round, perception) && perception.solids.blocks({there + up, down, 1.6f})) {
                return stick_towards(round, walking_stick);
            }
        }
        return {};
    }
    const bool turning = dot(way, direction_of(fighter.body.heading)) < 0.7f;
    const bool near_end = brain.route.size() <= 1 && length(goal - fighter.feet()) < running_distance;
    const bool near_corner = !brain.route.empty() && length(to_next) < 0.6f;
    return stick_towards(way, turning || near_end || near_corner ? walking_stick : 1);
}

} // namespace tickyard::course
