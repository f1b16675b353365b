#include "objects/paths/pathfinder.h"

#include "geometry/path_search.h"

namespace tickyard::objects {
namespace {

/// Enough for a maze of about 40 x 40 of its own widths. A goal that cannot be reached costs all of it.
constexpr std::size_t most_places = 6000;

constexpr float longest_straight = 400;

} // namespace

Pathfinder::Pathfinder(Space& space, const Convex& shape, const SliderRules& rules, bool sparse)
    : space_(space), shape_(shape), rules_(rules) {
    // Half a map's cell takes in the middle of every corridor, whether it is an odd or an even number of cells wide.
    const float own = std::max({shape.reach({1, 0, 0}), shape.reach({0, 1, 0}), space.is_flat() ? 4 : 0.25f});
    // Lines that are a whole body apart still run through every gap that it fits. A walker needs each tread of a stair.
    spacing_ =
        space.terrain().cell_size() > 0 ? space.terrain().cell_size() / 2 : own * (sparse && !walks() ? 2.0f : 1.0f);
    storey_ = std::max(shape.reach(up), spacing_);
}

Pathfinder::Cell Pathfinder::cell_of(Vec3 at, bool squeezed) const {
    const float side = squeezed ? spacing_ / 4 : spacing_;
    return {std::llround(at.x / side), std::llround(at.y / side), std::llround(at.z / storey_), squeezed ? 1 : 0};
}

Vec3 Pathfinder::point_near(Vec3 at, int columns, int rows) const {
    const Cell cell = cell_of(at, false);
    return Vec3{static_cast<float>(cell[0] + columns), static_cast<float>(cell[1] + rows), 0} * spacing_ + up * at.z;
}

std::optional<Vec3> Pathfinder::put_down(Vec3 point) const {
    const float half_height = walks() ? shape_.reach(up) : 0;
    // The point may be on the floor itself, or as high above it as a jump.
    for (const float lift : {0.0f, half_height * 1.01f}) {
        const Vec3 start = point + up * lift;
        if (space_.overlaps(at(start), rules_.filter).empty()) {
            const std::optional<CastHit> floor =
                walks() ? space_.block(at(start), down * (6 * half_height), rules_.filter) : std::nullopt;
            return walks() ? (floor ? std::optional(floor->position) : std::nullopt) : start;
        }
    }
    return std::nullopt;
}

bool Pathfinder::sees(Vec3 from, Vec3 to) const {
    return from == to || !space_.cast_ray({from, normalised(to - from), 0.99f * length(to - from)}, rules_.filter);
}

float Pathfinder::reach() const {
    // A squeeze starts up to a spacing aside, feels its way for two more and its own width, and rejoins the lattice.
    return 5 * spacing_ + 2 * length(shape_.bounds().size());
}

std::optional<CastHit> Pathfinder::obstacle(Vec3 from, Vec3 move) const {
    std::optional<CastHit> hit = move != Vec3{} ? space_.block(at(from), move, rules_.filter) : std::nullopt;
    return hit && hit->distance < length(move) - tolerance() ? std::move(hit) : std::nullopt;
}

float Pathfinder::climb_along(Vec3 move) const {
    const float steepest = std::sqrt(1 - rules_.least_floor * rules_.least_floor) / rules_.least_floor;
    return rules_.up == Vec3{} ? 0 : std::max(rules_.step, length(move) * steepest) * 1.01f;
}

Vec3 Pathfinder::lifted(Vec3 from, float climb) const {
    const std::optional<CastHit> ceiling = climb > 0 ? space_.block(at(from), up * climb, rules_.filter) : std::nullopt;
    return ceiling ? ceiling->position : from + up * climb;
}

std::optional<Vec3> Pathfinder::stride(Vec3 from, Vec3 to) const {
    // Lifted clear of a step or a slope, across, and down again.
    const Vec3 across = level(to - from);
    const float climb = climb_along(across);
    const Vec3 high = lifted(from, climb);
    if (obstacle(high, across)) {
        return std::nullopt;
    }
    if (rules_.up == Vec3{}) {
        return from + across;
    }
    const std::optional<CastHit> floor =
        space_.block(at(high + across), down * (2 * climb + shape_.radius), rules_.filter);
    if (!floor || floor->point.z > from.z - shape_.reach(up) + climb) {
        return std::nullopt;
    }
    // Its middle must be over the floor too, or it would walk along the very edge of a pit.
    const Query below{.shape = {.centre = floor->position},
                      .direction = down,
                      .distance = shape_.reach(up) + 2 * climb,
                      .mask = rules_.filter.mask,
                      .exclude = {rules_.filter.exclude.begin(), rules_.filter.exclude.end()}};
    const std::optional<CastHit> under = space_.cast(below);
    const bool gentle = under && under->normal.z >= rules_.least_floor &&
                        (floor->position.z - from.z <= rules_.step * 1.01f || under->normal.z < 0.999f);
    return gentle ? std::optional(floor->position) : std::nullopt;
}

/// Up to one spacing in a direction. A wall that it meets at a slant it slides along, and an edge that it meets
/// squarely it steps just clear of.
std::vector<Vec3> Pathfinder::feel_along(Vec3 from, Vec3 way) const {
    constexpr int most_turns = 10;
    constexpr float squarely = 0.95f;
    std::vector<Vec3> corners;
    Vec3 here = from;
    const auto go = [&](Vec3 move) {
        std::optional<CastHit> hit = obstacle(here, move);
        here = hit ? hit->position : here + move;
        if (length(here - (corners.empty() ? from : corners.back())) > tolerance() / 8) {
            corners.push_back(here);
        }
        return hit;
    };
    for (int turn = 0; turn < most_turns && length(here - from) < 1.5f * spacing_; ++turn) {
        const float left = spacing_ - dot(here - from, way);
        const std::optional<CastHit> hit = left > tolerance() ? go(way * left) : std::nullopt;
        if (!hit) {
            break;
        }
        const Vec3 normal = normalised(level(hit->normal));
        const Vec3 along = cross(up, normal);
        const float off = dot(hit->point - here, along);
        Vec3 aside = along * std::copysign(spacing_ / 2, dot(way, along));
        if (-dot(way, normal) > squarely) {
            // Its middle must have a clear way, or this is only a seam in a wall.
            if (space_.cast_ray({here, way, shape_.reach(way) + spacing_ / 8}, rules_.filter)) {
                break;
            }
            aside =
                std::abs(off) > tolerance() ? along * -std::copysign(shape_.reach(along) - std::abs(off), off) : aside;
        }
        const Vec3 before = here;
        go(aside);
        if (here == before) {
            break;
        }
    }
    return length(here - from) >= spacing_ / 2 && dot(here - from, way) > spacing_ / 8 ? corners : std::vector<Vec3>();
}

std::vector<Vec3> Pathfinder::squeeze_past(Vec3 from, Vec3 way) const {
    constexpr int most_lanes = 8;
    const Vec3 side = cross(up, way);
    const Vec3 high = lifted(from, climb_along(way * spacing_));
    // A body that is narrower than the lattice must also try between its lines.
    const int lanes =
        std::clamp(static_cast<int>(std::ceil(spacing_ / (2 * shape_.reach(side)) - 1e-3f)), 1, most_lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        const Vec3 start = high + side * (spacing_ * static_cast<float>(lane) / static_cast<float>(lanes));
        std::vector<Vec3> corners = feel_along(start, way);
        if (corners.empty()) {
            continue;
        }
        corners.insert(corners.begin(), lane > 0 ? 1 : 0, start);
        std::optional<Vec3> place = from;
        for (std::size_t index = 0; place && index < corners.size(); ++index) {
            place = stride(*place, corners[index]);
            corners[index] = place.value_or(from);
        }
        if (place) {
            return corners;
        }
    }
    return {};
}

bool Pathfinder::is_straight(Vec3 from, Vec3 to) const {
    const float distance = length(level(to - from));
    if (rules_.up == Vec3{} || distance > longest_straight * spacing_) {
        return rules_.up == Vec3{} && stride(from, to).has_value();
    }
    const int strides = static_cast<int>(std::ceil(distance / spacing_));
    std::optional<Vec3> place = from;
    for (int done = 1; place && done <= strides; ++done) {
        place = stride(*place, mix(from, to, static_cast<float>(done) / static_cast<float>(strides)));
    }
    return place && std::abs(place->z - to.z) <= shape_.reach(up) + rules_.step + spacing_;
}

/// What a PathSearch runs over: the points of the lattice, and the places beside them that only a squeeze gets to.
class Pathfinder::Graph {
public:
    using Search = PathSearch<Cell>;
    using Node = Search::Node;

    Graph(const Pathfinder& finder, Vec3 goal) : finder_(finder), spacing_(finder.spacing_), goal_(goal) {}

    Search::Path search() {
        search_.open({finder_.shape_.centre}, 0, 0);
        return search_.run(*this);
    }

    bool has_budget() const { return points_ < most_places && search_.cell_count() < 2 * most_places; }
    static bool skips(const Node& /*node*/) { return false; }

    bool arrives(const Node& node) const {
        return length(level(goal_ - node.at)) <= 1.5f * spacing_ && finder_.is_straight(node.at, goal_);
    }

    float distance_left(const Node& node) const {
        return finder_.rules_.up == Vec3{} ? length(level(goal_ - node.at)) : length(goal_ - node.at);
    }

    void expand(std::size_t index) {
        const Node here = search_[index];
        if (index != 0 && search_.cheapest_in(here.cell)->cost != here.cost) {
            return;
        }
        for (int way = 0; way < 9; ++way) {
            const int columns = way % 3 - 1;
            const int rows = way / 3 - 1;
            const Vec3 direction{static_cast<float>(columns), static_cast<float>(rows), 0};
            const Vec3 next = finder_.point_near(here.at, columns, rows);
            const float cost = here.cost + length(next - here.at);
            if (is_known(finder_.cell_of(next, false), cost)) {
                continue;
            }
            if (const std::optional<Vec3> there = finder_.stride(here.at, next)) {
                offer({*there, finder_.cell_of(*there, false), index, cost});
            } else if (length_squared(direction) == 1) {
                squeeze(index, direction);
            }
        }
    }

private:
    static bool is_squeezed(const Cell& cell) { return cell[3] != 0; }

    /// A squeeze is never done again for being a little shorter.
    bool is_known(const Cell& cell, float cost) const {
        const Node* known = search_.cheapest_in(cell);
        return known != nullptr && (is_squeezed(cell) || known->cost <= cost);
    }

    void offer(const Node& node) {
        if (!is_known(node.cell, node.cost)) {
            points_ += search_.cheapest_in(node.cell) == nullptr && !is_squeezed(node.cell) ? 1 : 0;
            search_.offer(node, distance_left(node), search_.node_count());
        }
    }

    void squeeze(std::size_t index, Vec3 direction) {
        const std::vector<Vec3> corners = finder_.squeeze_past(search_[index].at, direction);
        for (const Vec3 corner : corners) {
            const Node& last = search_[index];
            index = search_.add({corner, finder_.cell_of(corner, true), index, last.cost + length(corner - last.at)});
        }
        if (corners.empty()) {
            return;
        }
        // Where it can, it goes back to the lattice.
        const Node end = search_[index];
        const Vec3 point = finder_.point_near(end.at, 0, 0);
        const std::optional<Vec3> there = finder_.stride(end.at, point);
        offer(there ? Node{*there, finder_.cell_of(*there, false), index, end.cost + length(point - end.at)} : end);
    }

    const Pathfinder& finder_;
    float spacing_;
    Vec3 goal_;
    Search search_;
    std::size_t points_ = 0;
};

Pathfinder::Route Pathfinder::find(Vec3 goal) const {
    Graph graph(*this, goal);
    auto [points, reached] = graph.search();
    points.insert(points.end(), reached ? 1 : 0, goal);
    return {corners_of(shape_.centre, std::span(points).subspan(1),
                       [this](Vec3 from, Vec3 to) { return is_straight(from, to); }),
            reached, !reached && graph.has_budget()};
}

} // namespace tickyard::objects
