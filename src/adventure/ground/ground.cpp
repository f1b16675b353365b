#include "adventure/ground/ground.h"

#include <optional>

namespace tickyard::adventure {
namespace {

/// In pixels. Well above a float's rounding in the widest room, and far below anything that can be seen.
constexpr double hair = 0.02;

/// A line through two points, measured in doubles.
class Axis {
public:
    Axis(Vec2 from, Vec2 to) : from_(from), x_(double{to.x} - from.x), y_(double{to.y} - from.y) {
        length_ = std::sqrt(x_ * x_ + y_ * y_);
        x_ /= std::max(length_, 1e-9);
        y_ /= std::max(length_, 1e-9);
    }

    double length() const { return length_; }
    double along(Vec2 point) const { return (double{point.x} - from_.x) * x_ + (double{point.y} - from_.y) * y_; }
    double across(Vec2 point) const { return (double{point.y} - from_.y) * x_ - (double{point.x} - from_.x) * y_; }
    double x_at(double on, double aside) const { return from_.x + on * x_ - aside * y_; }
    double y_at(double on, double aside) const { return from_.y + on * y_ + aside * x_; }
    Vec2 at(double on) const { return {static_cast<float>(x_at(on, 0)), static_cast<float>(y_at(on, 0))}; }

private:
    Vec2 from_;
    double x_;
    double y_;
    double length_;
};

bool straddles(double a, double b) {
    return std::min(a, b) < -hair && std::max(a, b) > hair;
}

Vec2 nearest_on(const Ground::Border& border, Vec2 point) {
    const Axis axis(border.from, border.to);
    return axis.at(std::clamp(axis.along(point), 0.0, axis.length()));
}

void add_cut(std::vector<double>& cuts, const Axis& axis, double along) {
    if (along > 0 && along < axis.length()) {
        cuts.push_back(along);
    }
}

} // namespace

bool encloses(const Ring& ring, double x, double y) {
    bool odd = false;
    for (std::size_t at = 0, before = ring.size() - 1; at < ring.size(); before = at++) {
        const Vec2 a = ring[before];
        const Vec2 b = ring[at];
        odd ^= (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (double{b.y} - a.y) * (double{b.x} - a.x);
    }
    return odd;
}

float DepthMap::at(Vec2 point) const {
    const auto place = [](float at, float from, float to, int count) {
        return std::clamp((at - from) / std::max(to - from, 1.0f), 0.0f, 1.0f) * static_cast<float>(count - 1);
    };
    const Vec2 exact{place(point.x, low.x, high.x, columns), place(point.y, low.y, high.y, rows)};
    const int x = static_cast<int>(exact.x);
    const int y = static_cast<int>(exact.y);
    const auto row = [&](int index) {
        const float* first = cells.data() + std::ptrdiff_t{std::min(index, rows - 1)} * columns;
        return mix(first[x], first[std::min(x + 1, columns - 1)], exact.x - static_cast<float>(x));
    };
    return mix(row(y), row(y + 1), exact.y - static_cast<float>(y));
}

Ground::Ground(std::vector<Ring> walkable, std::vector<Ring> blocked, DepthMap depths)
    : walkable_(std::move(walkable)), blocked_(std::move(blocked)), depths_(std::move(depths)) {
    find_borders();
    find_corners();
}

Ground Ground::of_polygons(Ring walkable, std::vector<Ring> blocked) {
    const auto [back, front] = std::ranges::minmax(walkable, {}, &Vec2::y);
    return {{std::move(walkable)}, std::move(blocked), {back, front, 1, 2, {0, 1}}};
}

Ground Ground::without(std::vector<Ring> blocked) const {
    blocked.insert(blocked.end(), blocked_.begin(), blocked_.end());
    return {walkable_, std::move(blocked), depths_};
}

bool Ground::inside(double x, double y) const {
    const auto holds = [&](const Ring& ring) { return encloses(ring, x, y); };
    return std::ranges::count_if(walkable_, holds) % 2 == 1 && std::ranges::none_of(blocked_, holds);
}

int Ground::grounded_sides(Vec2 from, Vec2 to, double start, double end) const {
    const Axis axis(from, to);
    const double middle = (start + end) / 2;
    const auto side = [&](double aside) { return inside(axis.x_at(middle, aside), axis.y_at(middle, aside)) ? 1 : 0; };
    return side(2 * hair) + side(-2 * hair);
}

void Ground::find_borders() {
    std::vector<Border> sides;
    for (const std::vector<Ring>* rings : {&walkable_, &blocked_}) {
        for (const Ring& ring : *rings) {
            for (std::size_t at = 0; at < ring.size(); ++at) {
                sides.push_back({ring[at], ring[(at + 1) % ring.size()]});
            }
        }
    }
    for (const Border& side : sides) {
        const Axis axis(side.from, side.to);
        std::vector<double> cuts{0, axis.length()};
        for (const Border& other : sides) {
            const double a = axis.across(other.from);
            const double b = axis.across(other.to);
            if (std::abs(a) <= hair) {
                add_cut(cuts, axis, axis.along(other.from));
            } else if (straddles(a, b)) {
                add_cut(cuts, axis, (axis.along(other.to) * a - axis.along(other.from) * b) / (a - b));
            }
        }
        std::ranges::sort(cuts);
        for (std::size_t at = 1; at < cuts.size(); ++at) {
            if (cuts[at] - cuts[at - 1] > hair && grounded_sides(side.from, side.to, cuts[at - 1], cuts[at]) == 1) {
                borders_.push_back({axis.at(cuts[at - 1]), axis.at(cuts[at])});
            }
        }
    }
}

void Ground::find_corners() {
    for (const std::vector<Ring>* rings : {&walkable_, &blocked_}) {
        for (Ring ring : *rings) {
            ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
            ring.resize(ring.size() - (ring.size() > 1 && ring.front() == ring.back() ? 1 : 0));
            for (std::size_t at = 0; at < ring.size(); ++at) {
                const Vec2 corner = ring[at];
                const auto towards = [&](Vec2 other) {
                    return (other - corner) * (1 / std::max(length(other - corner), 1e-6f));
                };
                const Vec2 wedge =
                    towards(ring[(at + 1) % ring.size()]) + towards(ring[(at + ring.size() - 1) % ring.size()]);
                const double step = hair / std::max(length(wedge), 1e-6f);
                if (!inside(corner.x + wedge.x * step, corner.y + wedge.y * step) &&
                    inside(corner.x - wedge.x * step, corner.y - wedge.y * step)) {
                    corners_.push_back(corner);
                }
            }
        }
    }
    links_.resize(corners_.size());
    for (std::size_t a = 0; a < corners_.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (sees(corners_[a], corners_[b])) {
                links_[a].push_back(b);
                links_[b].push_back(a);
            }
        }
    }
}

bool Ground::sees(Vec2 from, Vec2 to) const {
    const Axis axis(from, to);
    std::vector<double> cuts{0, axis.length()};
    for (const Border& border : borders_) {
        const double a = axis.across(border.from);
        const double b = axis.across(border.to);
        if (straddles(a, b)) {
            const Axis other(border.from, border.to);
            if (straddles(other.across(from), other.across(to))) {
                return false;
            }
        }
        // It can also leave the ground through a corner, so each stretch between those is tried by itself.
        if (std::abs(a) <= hair) {
            add_cut(cuts, axis, axis.along(border.from));
        }
        if (std::abs(b) <= hair) {
            add_cut(cuts, axis, axis.along(border.to));
        }
    }
    std::ranges::sort(cuts);
    return std::ranges::adjacent_find(cuts, [&](double start, double end) {
               return end - start > 4 * hair && grounded_sides(from, to, start, end) == 0;
           }) == cuts.end();
}

Vec2 Ground::nearest(Vec2 point) const {
    if (empty() || inside(point.x, point.y)) {
        return point;
    }
    const auto distance = [&](const Border& border) { return length(nearest_on(border, point) - point); };
    return nearest_on(*std::ranges::min_element(borders_, {}, distance), point);
}

std::vector<Vec2> Ground::route(Vec2 from, Vec2 to) const {
    const Vec2 start = nearest(from);
    const std::size_t count = corners_.size();

    // Dijkstra's search gives the way to every corner. `count` stands for the start.
    std::vector<float> distances(count, infinity);
    std::vector<std::size_t> before(count, count);
    for (std::size_t corner = 0; corner < count; ++corner) {
        distances[corner] = sees(start, corners_[corner]) ? length(corners_[corner] - start) : infinity;
    }
    for (std::vector<float> open = distances; count > 0 && std::ranges::min(open) < infinity;) {
        const auto corner = static_cast<std::size_t>(std::ranges::min_element(open) - open.begin());
        open[corner] = infinity;
        for (const std::size_t next : links_[corner]) {
            if (const float way = distances[corner] + length(corners_[next] - corners_[corner]);
                way < distances[next]) {
                open[next] = distances[next] = way;
                before[next] = corner;
            }
        }
    }
    const auto last_turn = [&](Vec2 end) {
        if (sees(start, end)) {
            return std::optional(count);
        }
        std::optional<std::size_t> best;
        float shortest = infinity;
        for (std::size_t corner = 0; corner < count; ++corner) {
            if (const float way = distances[corner] + length(end - corners_[corner]);
                way < shortest && sees(corners_[corner], end)) {
                shortest = way;
                best = corner;
            }
        }
        return best;
    };

    std::vector<Vec2> ends{nearest(to)};
    for (const Border& border : borders_) {
        ends.push_back(nearest_on(border, to));
    }
    std::ranges::stable_sort(ends, {}, [&](Vec2 end) { return length(end - to); });
    std::vector<Vec2> points;
    for (const Vec2 end : ends) {
        if (const std::optional<std::size_t> turn = last_turn(end)) {
            points.push_back(end);
            for (std::size_t corner = *turn; corner != count; corner = before[corner]) {
                points.push_back(corners_[corner]);
            }
            break;
        }
    }
    if (start != from) {
        points.push_back(start);
    }
    std::ranges::reverse(points);
    return points;
}

} // namespace tickyard::adventure
