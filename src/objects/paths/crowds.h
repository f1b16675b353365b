// Who searches alone, and who shares a flow field.
//
// A* from the mover is quickest for one mover, and a flow field from the goal for many. Movers that have the same goal,
// shape and rules are a crowd once there are enough of them. A field is a cache, so the point that it leads to must be
// state: that is a `FlowGoal`, which is put where the goal is, and lasts for half a second.
//
// If a member is cut off from the goal, it searches alone for the nearest place that it can get to. That place becomes
// another `FlowGoal` of the crowd, which then serves all who are cut off with it.
#pragma once

#include "objects/components/mover.h"
#include "objects/paths/pathfinder.h"

namespace tickyard::objects {

/// Seconds between one mover's searches for a way.
inline constexpr double replan_time = 0.5;

/// It lasts for one tick.
class Crowds {
public:
    /// It drops the flow goals whose time is up.
    explicit Crowds(ScriptContext& context);

    /// The corners of the way from a mover's middle to a point. `alone` is the mover's own finder.
    std::vector<Vec3> find_route(const Mover& mover, const Pathfinder& alone, Vec3 goal);

private:
    bool is_crowd(Hash key);

    ScriptContext& context_;
    /// How many movers have each key, once that has been needed.
    std::optional<std::map<Hash, int>> sizes_;
};

} // namespace tickyard::objects
