#include "objects/systems/pathfinder.h"

#include <queue>

namespace tickyard::objects {
namespace {

/// Enough for a maze of about 40 x 40 of its own widths. A goal that cannot be reached costs all of it.
constexpr std::size_t most_places = 6000;

constexpr float longest_straight = 400;

} // namespace

Pathfinder::Pathfinder(Space& space, const Convex& shape, const SliderRules& rules)
    : space_(space), shape_(shape), rules_(rules) {
    // Half a map's cell takes in the middle of every corridor, whether it is an odd or an even number of cells wide.
    const float own = std::max({shape.reach({1, 0, 0}), shape.reach({0, 1, 0}), space.is_flat() ? 4 : 0.25f});
    spacing_ = space.terrain().cell_size() > 0 ? space.terrain().cell_size() / 2 : own;
}

std::optional<Vec3> Pathfinder::stride(Vec3 from, Vec3 to) const {
    const Vec3 across = level(to - from);
    const auto at = [&](Vec3 place) { return shape_.moved(place - shape_.centre); };
    if (rules_.up == Vec3{}) {
        return space_.block(at(from), across, rules_.filter) ? std::nullopt : std::optional(from + across);
    }
    // Lifted clear of a step or a slope, across, and down again.
    const float climb = std::max(rules_.step, length(across) * std::sqrt(1 - rules_.least_floor * rules_.least_floor) /
                                                  rules_.least_floor) *
                        1.01f;
    const std::optional<Found> ceiling = space_.block(at(from), up * climb, rules_.filter);
    const Vec3 high = ceiling ? ceiling->position : from + up * climb;
    if (space_.block(at(high), across, rules_.filter)) {
        return std::nullopt;
    }
    const std::optional<Found> floor =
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
    const std::optional<Found> under = space_.cast(below);
    const bool gentle = under && under->normal.z >= rules_.least_floor &&
                        (floor->position.z - from.z <= rules_.step * 1.01f || under->normal.z < 0.999f);
    return gentle ? std::optional(floor->position) : std::nullopt;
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

RecycledVector<Vec3> Pathfinder::find(Vec3 goal) const {
    struct Place {
        Vec3 at;
        std::size_t previous;
        float cost;
    };
    using Cell = std::array<std::int64_t, 3>;
    const float storey = std::max(shape_.reach(up), spacing_);
    const auto cell_of = [&](Vec3 at) {
        return Cell{std::llround(at.x / spacing_), std::llround(at.y / spacing_), std::llround(at.z / storey)};
    };
    const auto left = [&](Vec3 at) { return rules_.up == Vec3{} ? length(level(goal - at)) : length(goal - at); };

    RecycledVector<Place> places{{shape_.centre, 0, 0}};
    RecycledMap<Cell, float> cheapest;
    std::priority_queue<std::pair<float, std::size_t>, RecycledVector<std::pair<float, std::size_t>>, std::greater<>>
        open;
    open.emplace(0, 0);
    std::size_t best = 0;
    bool reached = false;
    for (; !open.empty() && !reached && cheapest.size() < most_places;) {
        const std::size_t index = open.top().second;
        open.pop();
        const Place here = places[index];
        reached = length(level(goal - here.at)) <= 1.5f * spacing_ && is_straight(here.at, goal);
        best = reached || left(here.at) < left(places[best].at) ? index : best;
        const Cell cell = cell_of(here.at);
        for (int way = 0; way < 9 && !reached && (index == 0 || cheapest[cell] == here.cost); ++way) {
            const std::int64_t row = cell[1] + way / 3 - 1;
            const Vec3 next =
                Vec3{static_cast<float>(cell[0] + way % 3 - 1), static_cast<float>(row), 0} * spacing_ + up * here.at.z;
            const float cost = here.cost + length(next - here.at);
            const auto known = [&](Vec3 at) { return cheapest.contains(cell_of(at)) && cheapest[cell_of(at)] <= cost; };
            if (const std::optional<Vec3> there = known(next) ? std::nullopt : stride(here.at, next);
                there && !known(*there)) {
                cheapest[cell_of(*there)] = cost;
                open.emplace(cost + left(*there), places.size());
                places.push_back({*there, index, cost});
            }
        }
    }

    RecycledVector<Vec3> steps;
    if (reached) {
        steps.push_back(goal);
    }
    for (std::size_t index = best; index != 0; index = places[index].previous) {
        steps.push_back(places[index].at);
    }
    std::ranges::reverse(steps);
    RecycledVector<Vec3> corners;
    Vec3 from = shape_.centre;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        if (index + 1 == steps.size() || !is_straight(from, steps[index + 1])) {
            corners.push_back(from = steps[index]);
        }
    }
    return corners;
}

} // namespace tickyard::objects
