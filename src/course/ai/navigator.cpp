#include "course/ai/navigator.h"

#include "course/movement/mover.h"

namespace tickyard::course {
namespace {

using Place = NavCache::Place;

/// Metres between the points of the lattice.
constexpr float spacing = 0.5f;
/// A squeeze uses the places between them, which are as far apart as a walk may miss its end by.
constexpr float fine_spacing = spacing / 4;
constexpr float heights_a_metre = 16;
/// The highest that it will step off.
constexpr float highest_drop = 2.5f;
/// About 55 m square of open ground. A goal that cannot be reached costs all of it.
constexpr std::size_t most_places = 12'000;
constexpr std::size_t most_remembered = 400'000;
constexpr float longest_straight = 40;

constexpr int bits = 21;
constexpr std::int64_t middle = std::int64_t{1} << (bits - 1);

constexpr std::array<Vec3, 8> ways{
    {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}};

Place place_of(Vec3 point) {
    const auto part = [](float units) {
        return static_cast<Place>(std::llround(std::clamp(units, -1e6f, 1e6f)) + middle);
    };
    return part(point.x / fine_spacing) | part(point.y / fine_spacing) << bits |
           part(point.z * heights_a_metre) << 2 * bits;
}

Vec3 on_the_lattice(Vec3 point) {
    return {std::round(point.x / spacing) * spacing, std::round(point.y / spacing) * spacing, point.z};
}

Vec3 point_of(Place place) {
    const auto part = [&](int index) {
        return static_cast<float>(static_cast<std::int64_t>(place >> index * bits & (2 * middle - 1)) - middle);
    };
    return {part(0) * fine_spacing, part(1) * fine_spacing, part(2) / heights_a_metre};
}

/// The length of the lattice's shortest way on open ground.
float least_cost(Vec3 way) {
    const Vec3 size = absolute(way);
    return std::max(size.x, size.y) + 0.42f * std::min(size.x, size.y) + size.z;
}

} // namespace

std::optional<Vec3> Navigator::walk_to(Vec3 from, Vec3 to) const {
    constexpr float tolerance = 0.12f;
    Body body{.motion = {.position = from}};
    const int strides = static_cast<int>(length(level(to - from)) / (0.75f * spacing)) + 1;
    for (int done = 0; done <= strides; ++done) {
        const Vec3 next = mix(from, to, static_cast<float>(done) / static_cast<float>(strides));
        if (done > 0) {
            shove_body(body, level(next - body.motion.position), tuning_, solids_);
        }
        if ((!body.motion.grounded && !drop_body(body, highest_drop, tuning_, solids_)) ||
            length(level(next - body.motion.position)) > tolerance) {
            return std::nullopt;
        }
    }
    return body.motion.position;
}

bool Navigator::is_straight(Vec3 from, Vec3 to) {
    const float distance = length(level(to - from));
    if (distance > longest_straight) {
        return false;
    }
    spent_ += static_cast<int>(2 * distance / spacing) + 1;
    const std::optional<Vec3> end = walk_to(from, to);
    return end && std::abs(end->z - to.z) <= tuning_.height / 2;
}

/// One step, back onto the lattice if that can be done. Where the way is blocked, a squeeze looks for a lane beside it
/// that is not, and steps aside into that.
Place Navigator::exit_of(Vec3 point, Vec3 way, bool squeezes) const {
    const auto place_at = [&](Vec3 next) {
        const std::optional<Vec3> end = walk_to(point, next);
        return end ? place_of(level(next) + up * end->z) : 0;
    };
    const Vec3 ahead = point + way * spacing;
    Place exit = place_at(on_the_lattice(ahead));
    if (exit == 0 && on_the_lattice(ahead) != ahead) {
        exit = place_at(ahead);
    }
    for (const float lanes : {1.0f, -1.0f, 2.0f, -2.0f}) {
        if (exit != 0 || !squeezes) {
            break;
        }
        const Vec3 aside = point + cross(up, way) * (lanes * fine_spacing);
        if (const Place place = place_at(aside); place != 0 && walk_to(point_of(place), aside + way * spacing)) {
            exit = place;
        }
    }
    return exit;
}

NavCache::Exits Navigator::exits_of(Place place, bool squeezes) {
    const Place key = place | Place{squeezes ? 1U : 0U} << 3 * bits;
    const Vec3 point = point_of(place);
    const Bounds around =
        Bounds{point + down * highest_drop, point + up * tuning_.height}.grown(1 + 2 * tuning_.radius);
    const bool lasting = std::ranges::none_of(changing_, [&](const Bounds& box) { return box.overlaps(around); });
    if (lasting) {
        const std::lock_guard lock(lattice_.mutex);
        if (const auto known = lattice_.exits.find(key); known != lattice_.exits.end()) {
            return known->second;
        }
    }
    NavCache::Exits exits{};
    for (std::size_t way = 0; way < ways.size(); ++way) {
        exits[way] = exit_of(point, ways[way], squeezes);
    }
    if (lasting) {
        const std::lock_guard lock(lattice_.mutex);
        if (lattice_.exits.size() >= most_remembered) {
            lattice_.exits.clear();
        }
        lattice_.exits.emplace(key, exits);
    }
    return exits;
}

/// What a PathSearch runs over: the lattice, and with `squeezes` the finer places beside it.
class Navigator::Graph {
public:
    using Search = PathSearch<Place>;
    using Node = Search::Node;

    Graph(Navigator& navigator, Vec3 goal, bool squeezes) : navigator_(navigator), goal_(goal), squeezes_(squeezes) {}

    Search::Path search(Vec3 from) {
        for (const Vec3 way : ways) {
            const Vec3 start = point_of(place_of(on_the_lattice(from + way * (spacing / 2))));
            if (const std::optional<Vec3> end = navigator_.walk_to(from, start)) {
                offer(place_of(level(start) + up * end->z), Search::no_parent, length(start - from));
            }
        }
        if (squeezes_) {
            offer(place_of(from), Search::no_parent, spacing);
        }
        return search_.run(*this);
    }

    bool has_budget() const { return search_.cell_count() < most_places; }
    bool skips(const Node& node) const { return search_.cheapest_in(node.cell) != &node; }
    float distance_left(const Node& node) const { return length(goal_ - node.at); }

    bool arrives(const Node& node) {
        ++navigator_.spent_;
        return distance_left(node) <= 2 * spacing + navigator_.tuning_.radius && navigator_.is_straight(node.at, goal_);
    }

    void expand(std::size_t index) {
        const Node here = search_[index];
        const NavCache::Exits exits = navigator_.exits_of(here.cell, squeezes_);
        // It keeps a little off walls and edges where it can, since a runner cannot turn on the spot.
        const float wariness = std::ranges::count(exits, 0) > 0 ? 1.6f : 1;
        for (const Place next : exits) {
            if (next != 0) {
                offer(next, index, here.cost + wariness * least_cost(point_of(next) - here.at));
            }
        }
    }

private:
    void offer(Place place, std::size_t parent, float cost) {
        if (const Node* known = search_.cheapest_in(place);
            known == nullptr || (cost < known->cost && !known->expanded)) {
            // Overweighting the estimate makes the search far shorter, and the path hardly longer.
            search_.offer({point_of(place), place, parent, cost}, 1.2f * least_cost(goal_ - point_of(place)), place);
        }
    }

    Navigator& navigator_;
    Vec3 goal_;
    bool squeezes_;
    Search search_;
};

Navigator::Route Navigator::find(Vec3 from, Vec3 to) {
    if (is_straight(from, to)) {
        return {};
    }
    Graph::Search::Path path = Graph(*this, to, false).search(from);
    // A tight gap is slow to get through, so it is taken only if there is no other way.
    if (!path.reached) {
        if (Graph::Search::Path tight = Graph(*this, to, true).search(from); tight.reached) {
            path = std::move(tight);
        }
    }

    // Only where the path turns can there be a corner.
    const std::vector<Vec3>& steps = path.points;
    std::vector<Vec3> turns;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index == 0 || index + 1 == steps.size() ||
            level(steps[index - 1] - steps[index]) != level(steps[index] - steps[index + 1])) {
            turns.push_back(steps[index]);
        }
    }
    Route route{corners_of(from, turns, [this](Vec3 start, Vec3 end) { return is_straight(start, end); }),
                path.reached};
    if (route.corners.empty()) {
        route.corners.push_back(from);
    }
    std::ranges::reverse(route.corners);
    return route;
}

} // namespace tickyard::course
