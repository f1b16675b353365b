// A mover's way to its goal.
#include "objects/paths/steering.h"

#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

struct Neighbour {
    Id id = 0;
    Vec3 apart;
};

/// One tick of heading for a point.
class Steering {
public:
    Steering(const Mover& mover, Id goal_id, Crowds& crowds)
        : mover_(mover), context_(mover.context), crowds_(crowds),
          speed_(static_cast<float>(mover.or_else(Slot::speed, 3, 60))), spacing_(mover.get(Slot::spacing).narrow()),
          ignored_(mover.family.begin() + 1, mover.family.end()), rules_(mover.rules) {
        // A mover is no fixture itself, but its children may be.
        ignored_.push_back(goal_id != 0 ? goal_id : mover.id);
        rules_.filter = {fixture_layer, ignored_, rules_.filter.also};
    }

    /// Near enough as seen from above, on the same storey, and with no wall or floor between.
    bool is_at(Vec3 goal) const {
        const auto near = static_cast<float>(mover_.or_else(Slot::near, 0.01, 0.1));
        const Vec3 way = goal - mover_.position().narrow();
        if (length(mover_.across(way)) > near || !mover_.shape) {
            return length(mover_.across(way)) <= near;
        }
        const Convex& shape = *mover_.shape;
        const float height = 2 * shape.reach(rules_.up);
        if (std::abs(dot(way, rules_.up)) > height + near) {
            return false;
        }
        // A goal is often a point of the floor itself. One that is inside something can only be stood beside.
        const Vec3 target = (mover_.flat ? level(goal) : goal) + rules_.up * (height / 100);
        const std::optional<CastHit> floor =
            ray(target, rules_.up != Vec3{} ? -rules_.up : Vec3{1, 0, 0}, 2 * height + near);
        if (floor && floor->distance == 0) {
            return true;
        }
        const float floor_rise = floor ? dot(floor->point - shape.centre, rules_.up) + height / 2 : 0;
        const Vec3 sight = target - shape.centre;
        return (rules_.up == Vec3{} || std::abs(floor_rise) <= std::min(rules_.step + near + height / 4, height)) &&
               !ray(shape.centre, normalised(sight), 0.99f * length(sight));
    }

    /// Its velocity over the ground. One that has arrived only makes room for others.
    Vec3 head_for(std::optional<Vec3> goal, bool arrived) const {
        const Vec3 here = mover_.position().narrow();
        const Vec3 offset = mover_.shape ? mover_.shape->centre - here : Vec3{};
        const Vec3 way =
            goal ? mover_.across((!arrived && plans() ? next_corner(*goal + offset) - offset : *goal) - here) : Vec3{};
        const Vec3 going =
            arrived ? Vec3{}
                    : normalised(way) *
                          std::min(speed_,
                                   length(way) * static_cast<float>(context_.rate / context_.scale_of(mover_.object)));
        if (spacing_ == 0 || !mover_.shape) {
            return going;
        }
        const Vec3 room = elbow_room(goal ? std::optional(way) : std::nullopt);
        for (const Vec3 velocity : {going * (1 - length(room)) + room * speed_, going}) {
            if (!would_fall(velocity)) {
                return velocity;
            }
        }
        // It has been jostled off its route, and a pit now lies between it and the next corner.
        mover_.set(Slot::replan, 0);
        return {};
    }

private:
    std::optional<CastHit> ray(Vec3 from, Vec3 direction, float distance) const {
        return direction != Vec3{} ? context_.space.cast_ray({from, direction, distance}, rules_.filter) : std::nullopt;
    }

    /// One that is seen from the side has only left and right to choose from.
    bool plans() const {
        return mover_.shape && !(mover_.flat && mover_.gravity != 0) &&
               (mover_.gravity <= 0 || mover_.get(Slot::grounded).is_true() ||
                !mover_.get(Slot::route).get<Table>().list.empty());
    }

    /// Whether a walker would be over a pit after a tick at this velocity.
    bool would_fall(Vec3 velocity) const {
        if (mover_.flat || mover_.gravity <= 0 || velocity == Vec3{} || !mover_.get(Slot::grounded).is_true()) {
            return false;
        }
        const Convex& shape = *mover_.shape;
        const Vec3 move = velocity * static_cast<float>(mover_.dt);
        // A route may cut a pit's corner by a little, so it feels with half its width and not with a ray.
        const float width = std::min(shape.reach({1, 0, 0}), shape.reach({0, 1, 0}));
        const float depth = shape.reach(up) + 2 * std::max(rules_.step, width) + length(move) / rules_.least_floor;
        return !context_.space.block(sphere_at(shape.centre + move, width / 2), down * depth,
                                     {solid_layer | one_way_layer, mover_.family, rules_.filter.also});
    }

    /// Away from neighbours that are too near: no longer than 1. It gives way only to those that are nearer than itself
    /// to the end of its `way`. So the foremost always gets through a door, and those behind cannot crush a pile.
    Vec3 elbow_room(std::optional<Vec3> way) const {
        const Vec3 centre = mover_.shape->centre;
        // It means nothing between calls, and is kept only for its memory.
        thread_local std::vector<Neighbour> memory;
        std::vector<Neighbour>& all = memory;
        std::size_t count = 0;
        const auto consider = [&](const Collider& other) {
            if (count == all.size()) {
                all.resize(2 * count + 16);
            }
            // No branch depends on the distance, since no processor could predict it.
            all[count] = {other.id, mover_.across(centre - other.shape.centre)};
            const Vec3 apart = all[count].apart;
            count += static_cast<std::size_t>(length_squared(apart) <= spacing_ * spacing_) &
                     static_cast<std::size_t>(!way || dot(apart, *way * 2 + apart) <= 0);
        };
        const ColliderSet& colliders = context_.space.colliders(spaced_layer);
        // Only their middles count, and each reaches at least so far from its own.
        const float thinnest = std::min(colliders.least_reach(spaced_layer), spacing_);
        const Vec3 reach = Vec3{1, 1, 1} * spacing_ - mover_.across(Vec3{1, 1, 1} * thinnest);
        colliders.visit_near({centre - reach, centre + reach}, {spaced_layer, mover_.family}, consider);
        // A sum of floats depends on their order.
        const std::span<Neighbour> neighbours(all.data(), count);
        std::ranges::sort(neighbours, {}, &Neighbour::id);
        Vec3 away;
        for (const auto& [id, apart] : neighbours) {
            // Two at one point part along a line that depends on who they are.
            const Vec3 direction =
                apart != Vec3{} ? apart : mover_.across(direction_of(static_cast<float>(mover_.id % 360) * 137.5f, 0));
            away += normalised(direction) * std::max(3 - 3 * length(apart) / spacing_, 0.0f);
        }
        return away * (1 / std::max(length(away), 1.0f));
    }

    /// In a tight place a corner that is cut by a hair leaves it caught on the jamb, so there it goes all the way. One
    /// that keeps a spacing need come no nearer than that, since others want the same corner.
    std::span<const Data> corners_left(std::span<const Data> route, const Pathfinder& finder) const {
        const Vec3 centre = mover_.shape->centre;
        const auto corner = [&](std::size_t index) { return route[index].get<Vector>().narrow(); };
        const float step = speed_ * static_cast<float>(mover_.dt);
        const auto is_within = [&](float distance) { return length(level(corner(0) - centre)) <= distance; };
        while (route.size() > 1 && is_within(std::max(step / 8, spacing_)) &&
               (is_within(finder.tolerance()) || finder.is_straight(centre, corner(1)))) {
            route = route.subspan(1);
        }
        return route;
    }

    /// The next point that its middle should make for.
    Vec3 next_corner(Vec3 goal) const {
        const Vec3 centre = mover_.shape->centre;
        const Pathfinder finder(context_.space, *mover_.shape, rules_);
        const std::span<const Data> kept = mover_.object.raw(Slot::route).get<Table>().list;
        std::span<const Data> route = kept;
        std::vector<Data> found;
        auto wait = mover_.get(Slot::replan).get<std::int64_t>() - 1;
        const bool straight_now = route.empty() && wait > 0 && rules_.up != Vec3{};
        if ((wait <= 0 || route.size() <= 1) && (straight_now || finder.is_straight(centre, goal))) {
            route = {};
            wait = wait > 0 ? wait : context_.ticks(replan_time / 2);
        } else if (wait <= 0 || route.empty()) {
            const std::vector<Vec3> corners = crowds_.find_route(mover_, finder, goal);
            found.assign(corners.begin(), corners.end());
            found.resize(std::max<std::size_t>(corners.size(), 1), centre);
            route = found;
            // By id, so that a crowd does not all search on one tick.
            wait = context_.ticks(replan_time) + mover_.id % 7;
        }
        route = corners_left(route, finder);
        const Vec3 next = route.empty() ? goal : route.front().get<Vector>().narrow();
        if (!found.empty() || route.size() != kept.size()) {
            mover_.set(Slot::route, Table{std::vector<Data>(route.begin(), route.end())});
        }
        mover_.set(Slot::replan, wait);
        return next;
    }

    const Mover& mover_;
    ScriptContext& context_;
    Crowds& crowds_;
    float speed_;
    float spacing_;
    std::vector<Id> ignored_;
    /// For planning, which sees neither its goal nor other movers.
    SliderRules rules_;
};

} // namespace

Vector steer(const Mover& mover, Vector velocity, Crowds& crowds) {
    const Vector upward = widen(mover.rules.up);
    const Vector falling = upward * dot(velocity, upward);
    const Data& target = mover.get(Slot::goal);
    if (target.is_nil()) {
        mover.set(Slot::route, mover.context.scripts.catalogue[Slot::route].fallback);
        mover.set(Slot::replan, 0);
        mover.set(Slot::arrived, false);
        // It stops with its goal, unless the script has given it a velocity of its own.
        return mover.get(Slot::steered) == mover.get(Slot::velocity) ? falling : velocity;
    }
    const Id goal_id = mover.goal_id();
    const std::optional<Pose> goal =
        target.as<Vector>() != nullptr ? Pose{target.get<Vector>().narrow()} : mover.context.pose_of(goal_id);
    const Steering steering(mover, goal_id, crowds);
    const bool arrived = goal && steering.is_at(goal->position);
    mover.set(Slot::arrived, arrived);
    return falling + widen(steering.head_for(goal ? std::optional(goal->position) : std::nullopt, arrived));
}

} // namespace tickyard::objects
