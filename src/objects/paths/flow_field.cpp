#include "objects/paths/flow_field.h"

#include "core/assert.h"

namespace tickyard::objects {
namespace {

/// How many steps of the lattice from a goal that the body does not fit at, the field looks for places that it does.
constexpr int widest_approach = 3;

/// Beyond these, what has been unused for longest is dropped.
constexpr std::size_t most_bodies = 16;
constexpr std::size_t most_fields = 12;
constexpr std::size_t most_nodes = 2 * std::size_t{FlowField::most_places};

/// Moves the first that passes the test to the front. Returns false if none does.
bool bring_forward(auto& list, auto test) {
    const auto found = std::ranges::find_if(list, test);
    if (found != list.end()) {
        list.splice(list.begin(), list, found);
    }
    return found != list.end();
}

} // namespace

FlowField::FlowField(LatticeGraph& graph, const Pathfinder& finder, Vec3 goal) : graph_(graph), goal_(goal) {
    const auto start_at = [&](Vec3 at, bool squeezed) {
        const Index node = graph_.node_at(finder, at, squeezed);
        if (const float distance = length(level(at - goal)); distance < place_of(graph_[node].cell).distance) {
            offer(graph_[node].cell, distance, {node});
        }
    };
    if (const std::optional<Vec3> at = finder.put_down(goal)) {
        start_at(*at, true);
        return;
    }
    for (int rows = -widest_approach; rows <= widest_approach; ++rows) {
        for (int columns = -widest_approach; columns <= widest_approach; ++columns) {
            if (const auto at = finder.put_down(finder.point_near(goal, columns, rows)); at && finder.sees(*at, goal)) {
                start_at(*at, false);
            }
        }
    }
}

Vec3 FlowField::position_of(Index step) const {
    return steps_[step].node != none ? graph_[steps_[step].node].at : corners_[steps_[step].squeeze_corner];
}

FlowField::Place& FlowField::place_of(Index cell) {
    if (cell >= places_.size()) [[unlikely]] {
        places_.resize(graph_.cell_count());
    }
    return places_[cell];
}

void FlowField::offer(Index cell, float distance, Step step) {
    TICKYARD_ASSERT(distance >= 0 && places_[cell].order == none);
    places_[cell] = {distance, static_cast<Index>(steps_.size())};
    open_.push(std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32 | steps_.size());
    steps_.push_back(step);
}

bool FlowField::reach_next(const Pathfinder& finder) {
    // One that has been bettered since it was offered is passed over.
    while (!open_.empty() && places_[graph_[steps_[open_.top() & none].node].cell].step != (open_.top() & none)) {
        open_.pop();
    }
    if (open_.empty()) {
        return false;
    }
    const auto step = static_cast<Index>(open_.top());
    open_.pop();
    const Index from = steps_[step].node;
    const LatticeGraph::Node& node = graph_.linked(finder, from);
    places_[node.cell].order = reached_++;
    const float so_far = places_[node.cell].distance;
    for (int way = 0; way < LatticeGraph::ways; ++way) {
        const LatticeGraph::Link& link = node.links[static_cast<std::size_t>(way)];
        if (link.to == none || so_far + link.length >= place_of(link.cell).distance) {
            continue;
        }
        Index next = step;
        for (const Vec3 corner :
             (node.squeezes >> way & 1) != 0 ? graph_.corners_of(from, way) : std::span<const Vec3>()) {
            steps_.push_back({.next = next, .squeeze_corner = static_cast<Index>(corners_.size())});
            corners_.push_back(corner);
            next = static_cast<Index>(steps_.size() - 1);
        }
        offer(link.cell, so_far + link.length, {link.to, next});
    }
    return true;
}

/// It looks twice as far after each success, and then half as far after each failure.
FlowField::Index FlowField::corner_after(const Pathfinder& finder, Index step) {
    if (steps_[step].corner != none || steps_[step].next == none) {
        return steps_[step].corner;
    }
    const Vec3 from = position_of(step);
    Index seen = steps_[step].next;
    bool growing = true;
    for (int leap = 4; leap > 0 && steps_[seen].next != none; leap = growing ? 2 * leap : leap / 2) {
        Index further = seen;
        for (int count = 0; count < leap && steps_[further].next != none; ++count) {
            further = steps_[further].next;
        }
        const bool straight = finder.is_straight(from, position_of(further));
        seen = straight ? further : seen;
        growing = growing && straight;
    }
    return steps_[step].corner = seen;
}

std::vector<Vec3> FlowField::route_from(const Pathfinder& finder, Vec3 from, std::uint32_t places) {
    // The nearest point of the lattice first.
    for (const int way : {4, 1, 3, 5, 7, 0, 2, 6, 8}) {
        const std::optional<Vec3> entry = finder.stride(from, finder.point_near(from, way % 3 - 1, way / 3 - 1));
        if (!entry) {
            continue;
        }
        const Index cell = graph_.cell_at(finder, *entry, false);
        while (place_of(cell).order == none && reached_ < places && reach_next(finder)) {
        }
        if (place_of(cell).order >= places) {
            continue;
        }
        std::vector<Vec3> route;
        for (Index step = places_[cell].step; step != none; step = corner_after(finder, step)) {
            route.push_back(position_of(step));
        }
        if (level(route.back()) != level(goal_)) {
            route.push_back(goal_);
        }
        if (route.size() > 1 && finder.is_straight(from, route[1])) {
            route.erase(route.begin());
        }
        return route;
    }
    return {};
}

bool FlowField::is_shut_in(const Pathfinder& finder, std::uint32_t places) {
    while (reached_ <= places && reach_next(finder)) {
    }
    return reached_ <= places;
}

void FlowFields::follow_changes(ForBody& kept, const Pathfinder& finder, Space& space,
                                const ColliderFilter& obstacles) {
    constexpr float any_world = 1e12f;
    std::vector<Collider> now;
    for (const Collider* each : space.near(Bounds{{}, {}}.grown(any_world), obstacles)) {
        now.push_back(*each);
    }
    std::vector<Bounds> changed;
    for (const auto& [these, others] : {std::pair(&now, &kept.obstacles), std::pair(&kept.obstacles, &now)}) {
        for (const Collider& each : *these) {
            const auto same = std::ranges::lower_bound(*others, each.id, {}, &Collider::id);
            if (same == others->end() || *same != each) {
                changed.push_back(each.shape.bounds().grown(finder.reach()));
            }
        }
    }
    // Each takes a pass over the whole graph, so many are taken as one.
    for (constexpr std::size_t most = 32; changed.size() > most; changed.pop_back()) {
        changed.front().add(changed.back());
    }
    for (const Bounds& box : changed) {
        kept.graph.forget_links_in(box);
        kept.fields.clear();
    }
    kept.obstacles = std::move(now);
}

FlowField& FlowFields::towards(Vec3 goal, const Pathfinder& finder, Hash body, Space& space,
                               const ColliderFilter& obstacles) {
    const Hash level = space.level_revision();
    const bool is_known = bring_forward(bodies_, [&](const ForBody& each) { return each.body == body; });
    if (!is_known || bodies_.front().level != level || bodies_.front().graph.node_count() > most_nodes) {
        if (is_known || bodies_.size() == most_bodies) {
            bodies_.erase(is_known ? bodies_.begin() : std::prev(bodies_.end()));
        }
        bodies_.push_front({body, level});
    }
    ForBody& kept = bodies_.front();
    if (const std::uint64_t revision = space.blocking_index().fixture_revision();
        std::exchange(kept.fixture_revision, revision) != revision) {
        follow_changes(kept, finder, space, obstacles);
    }
    if (!bring_forward(kept.fields, [&](const FlowField& each) { return each.goal() == goal; })) {
        if (kept.fields.size() == most_fields) {
            kept.fields.pop_back();
        }
        kept.fields.emplace_front(kept.graph, finder, goal);
    }
    return kept.fields.front();
}

} // namespace tickyard::objects
