#include "objects/paths/crowds.h"

#include "objects/caches.h"
#include "sim/profiler.h"

namespace tickyard::objects {
namespace {

/// With fewer, their own searches together cost less than one field.
constexpr int smallest_crowd = 12;

/// Of one crowd. Any more who are cut off from each other search alone.
constexpr std::ptrdiff_t most_flow_goals = 8;

/// Seconds that those who are cut off keep to the place that they found, unless the goal moves or can be reached.
constexpr double waiting_time = 5;

/// What the members of a crowd have in common.
struct Member {
    Convex shape;
    /// The one fixture that is no obstacle, because it is the goal; or else 0.
    Id passes = 0;
    Hash body = 0;
    /// Of the body and the goal.
    Hash key = 0;
};

/// Nothing if it must search alone.
std::optional<Member> as_member(const Mover& mover) {
    const auto is_fixture = [&](Id id) {
        const Collider* collider = mover.context.space.colliders(fixture_layer).find(id);
        return collider != nullptr && (collider->layers & fixture_layer) != 0;
    };
    const Data& goal = mover.get(Slot::goal);
    if (!mover.shape || goal.is_nil() || std::ranges::any_of(mover.family.subspan(1), is_fixture)) {
        return std::nullopt;
    }
    Convex shape = *mover.shape;
    // With no gravity it keeps to its own height.
    shape.centre = {0, 0, mover.rules.up == Vec3{} ? shape.centre.z + 0.0f : 0};
    // Which way it faces makes no difference if it is round, and says nothing of the way ahead if it turns.
    const bool is_upright = shape.axes[2] == up;
    if ((shape.is_round() && shape.half.z == 0) ||
        (is_upright && (shape.is_round() || mover.get(Slot::turn_rate).number() > 0))) {
        shape.axes = Convex().axes;
    }
    const Id goal_id = mover.goal_id();
    const Id passes = goal_id > 0 && is_fixture(goal_id) ? goal_id : 0;

    Hasher hasher;
    for (const Vec3 part : {shape.centre, shape.axes[0], shape.axes[1], shape.axes[2], shape.half, mover.rules.up,
                            Vec3{shape.radius, mover.rules.step, mover.rules.least_floor}}) {
        hash_data(hasher, part);
    }
    hasher.add(mover.rules.filter.also);
    hasher.add(passes);
    if (shape.mesh != nullptr) {
        hasher.add(static_cast<std::uint64_t>(shape.mesh->triangles().size()));
    }
    const Hash body = hasher.result();
    return Member{shape, passes, body, hash_at(body, goal.as<Vector>() != nullptr ? goal : Data(goal_id))};
}

/// How much of a field to look through before deciding that a mover is not in it: a disc twice as wide as it needs in
/// the open, and as much again as its own search would try.
std::uint32_t places_for(const Pathfinder& finder, Vec3 from, Vec3 goal) {
    const float radius = 2 * length(level(goal - from)) / finder.spacing();
    return static_cast<std::uint32_t>(std::min(6000 + 3.2f * radius * radius, float{FlowField::most_places}));
}

} // namespace

Crowds::Crowds(ScriptContext& context) : context_(context) {
    std::erase_if(context.state.flow_goals, [&](const FlowGoal& goal) { return goal.until <= context.state.tick; });
}

bool Crowds::is_crowd(Hash key) {
    if (!sizes_) {
        sizes_.emplace();
        for (const Id id : context_.store.ids_with(Slot::locomotion)) {
            const bool has_goal = !context_.store.find(id)->raw(Slot::goal).is_nil();
            if (const std::optional<Member> member = has_goal ? as_member(Mover(context_, id)) : std::nullopt) {
                ++(*sizes_)[member->key];
            }
        }
    }
    return (*sizes_)[key] >= smallest_crowd;
}

std::vector<Vec3> Crowds::find_route(const Mover& mover, const Pathfinder& alone, Vec3 goal) {
    const ProfileZone zone("pathfinding");
    std::vector<FlowGoal>& goals = context_.state.flow_goals;
    const std::optional<Member> member = as_member(mover);
    const auto is_main = [&](const FlowGoal& each) { return each.crowd == member->key && !each.instead_of; };
    if (!member || (std::ranges::none_of(goals, is_main) && !is_crowd(member->key))) {
        return alone.find(goal).corners;
    }
    const std::int64_t now = context_.state.tick;
    if (std::ranges::none_of(goals, is_main)) {
        const Vec3 at{goal.x, goal.y, alone.walks() ? goal.z : member->shape.centre.z};
        std::erase_if(goals, [&](const FlowGoal& each) {
            return each.crowd == member->key && length(*each.instead_of - at) > 4 * alone.spacing();
        });
        // By its key, so that crowds do not all need a new field on one tick.
        const auto delay = static_cast<std::int64_t>(member->key % 7);
        goals.insert(goals.begin(), {member->key, at, now + context_.ticks(replan_time) + delay});
    }

    SliderRules rules = mover.rules;
    rules.filter = {fixture_layer, std::span(&member->passes, member->passes != 0 ? 1 : 0), rules.filter.also};
    const Pathfinder shared(context_.space, member->shape, rules, true);
    const auto field_towards = [&](Vec3 point) -> FlowField& {
        return context_.caches.flow_fields.towards(point, shared, member->body, context_.space, rules.filter);
    };
    const Vec3 from = mover.shape->centre;
    for (const FlowGoal& each : goals) {
        if (each.crowd == member->key) {
            if (auto route = field_towards(each.at).route_from(shared, from, places_for(shared, from, each.at));
                !route.empty()) {
                return route;
            }
        }
    }

    const Pathfinder::Route own = alone.find(goal);
    const Vec3 wanted = std::ranges::find_if(goals, is_main)->at;
    if (!own.reached && std::ranges::count(goals, member->key, &FlowGoal::crowd) < most_flow_goals &&
        (own.shut_in || field_towards(wanted).is_shut_in(shared, places_for(shared, from, wanted)))) {
        goals.push_back(
            {member->key, own.corners.empty() ? from : own.corners.back(), now + context_.ticks(waiting_time), wanted});
    }
    return own.corners;
}

} // namespace tickyard::objects
