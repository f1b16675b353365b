#pragma once

#include "objects/components/slider.h"

namespace tickyard::objects {

/// Finds a way for a shape by trying moves on a lattice against what is really there. There is no map to keep up to
/// date: a door that opens is open. Where a move is blocked it feels its way round the edge of what is there, so a gap
/// that the lattice does not run through the middle of is found all the same.
class Pathfinder {
public:
    /// With an `up` in its rules it keeps to floors; without, to its own height.
    /// A `sparse` one tries a quarter as many places where that loses no gap.
    Pathfinder(Space& space, const Convex& shape, const SliderRules& rules, bool sparse = false);

    /// Whether it could go straight there, as seen from above.
    bool is_straight(Vec3 from, Vec3 to) const;

    struct Route {
        /// From where it is, to the goal or as near as the search got.
        std::vector<Vec3> corners;
        bool reached = false;
        /// It tried every place that it can get to.
        bool shut_in = false;
    };

    Route find(Vec3 goal) const;

    /// A distance that is too short to matter.
    float tolerance() const { return spacing_ / 1000; }

    // The lattice, for other searches of it.

    /// A column, a row, a storey, and 1 for a place off the lattice. Those have cells of their own, which are finer.
    using Cell = std::array<std::int64_t, 4>;

    float spacing() const { return spacing_; }
    bool walks() const { return rules_.up != Vec3{}; }
    Cell cell_of(Vec3 at, bool squeezed) const;

    /// The point of the lattice that is so far from the nearest one, at the same height.
    Vec3 point_near(Vec3 at, int columns, int rows) const;

    /// Where it would be after one short move.
    std::optional<Vec3> stride(Vec3 from, Vec3 to) const;

    /// The corners of a way past whatever blocks a move in this direction. Empty if there is none.
    std::vector<Vec3> squeeze_past(Vec3 from, Vec3 way) const;

    /// Where it would be if it were put down at or below a point. Nothing if it does not fit there.
    std::optional<Vec3> put_down(Vec3 point) const;

    /// Whether nothing lies between two points.
    bool sees(Vec3 from, Vec3 to) const;

    /// How far from the start of a stride or a squeeze anything can affect it.
    float reach() const;

private:
    class Graph;

    Convex at(Vec3 place) const { return shape_.moved(place - shape_.centre); }

    /// What stops a move short of its end.
    std::optional<CastHit> obstacle(Vec3 from, Vec3 move) const;

    /// Where a walker is after being lifted clear of the steps and slopes along a move.
    Vec3 lifted(Vec3 from, float climb) const;
    float climb_along(Vec3 move) const;

    std::vector<Vec3> feel_along(Vec3 from, Vec3 way) const;

    Space& space_;
    Convex shape_;
    const SliderRules& rules_;
    float spacing_;
    float storey_;
};

} // namespace tickyard::objects
