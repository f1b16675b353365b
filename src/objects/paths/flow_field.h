// A flow field: the way to one goal from everywhere round it, found once for a whole crowd.
//
// It is Dijkstra's search, outwards from the goal. It goes only as far as it has been asked about, and carries on from
// there when asked about somewhere further. Places are reached in an order that nothing but the goal and the obstacles
// decide, so an answer never depends on what was asked before, and a field is only a cache.
#pragma once

#include "objects/paths/lattice_graph.h"

#include <list>
#include <queue>

namespace tickyard::objects {

class FlowField {
public:
    /// A field of this many places covers a square 512 of the lattice's steps wide, and with its graph takes about 60
    /// MB.
    static constexpr std::uint32_t most_places = 1 << 18;

    FlowField(LatticeGraph& graph, const Pathfinder& finder, Vec3 goal);

    Vec3 goal() const { return goal_; }

    /// The corners of the way from a point to the goal. Empty unless the point is among the first `places` that the
    /// field reaches.
    std::vector<Vec3> route_from(const Pathfinder& finder, Vec3 from, std::uint32_t places);

    /// Whether all that can reach the goal is among the first `places`.
    bool is_shut_in(const Pathfinder& finder, std::uint32_t places);

private:
    using Index = LatticeGraph::Index;
    static constexpr Index none = LatticeGraph::none;

    /// A point on the way, and the one after it towards the goal.
    struct Step {
        Index node = none;
        Index next = none;
        /// The furthest later step that it can go straight to, once that has been needed.
        Index corner = none;
        /// For a corner of a squeeze, which has no node, its place in `corners_`.
        Index squeeze_corner = none;
    };

    /// What is known of one of the graph's cells.
    struct Place {
        float distance = infinity;
        Index step = none;
        /// How many were reached before it; `none` until it is.
        Index order = none;
    };

    Vec3 position_of(Index step) const;
    Place& place_of(Index cell);
    void offer(Index cell, float distance, Step step);
    /// False if there is none left.
    bool reach_next(const Pathfinder& finder);
    Index corner_after(const Pathfinder& finder, Index step);

    LatticeGraph& graph_;
    Vec3 goal_;
    std::vector<Step> steps_;
    std::vector<Vec3> corners_;
    std::vector<Place> places_;
    /// A distance's bits above the number of its step, so that the earlier of two equals comes first.
    std::priority_queue<std::uint64_t, std::vector<std::uint64_t>, std::greater<>> open_;
    std::uint32_t reached_ = 0;
};

/// The graphs and fields that one thread has lately needed.
class FlowFields {
public:
    /// `body` is the same for two finders only if they have the same shape and rules.
    FlowField& towards(Vec3 goal, const Pathfinder& finder, Hash body, Space& space, const ColliderFilter& obstacles);

private:
    struct ForBody {
        Hash body = 0;
        Hash level = 0;
        std::uint64_t fixture_revision = 0;
        /// As they were when the graph was last true of them, in order of id.
        std::vector<Collider> obstacles;
        LatticeGraph graph;
        /// The last one used comes first.
        std::list<FlowField> fields;
    };

    static void follow_changes(ForBody& kept, const Pathfinder& finder, Space& space, const ColliderFilter& obstacles);

    /// The last one used comes first.
    std::list<ForBody> bodies_;
};

} // namespace tickyard::objects
