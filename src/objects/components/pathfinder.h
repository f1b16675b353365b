#pragma once

#include "objects/components/slider.h"

namespace tickyard::objects {

/// Finds a way for a shape by trying moves on a lattice against what is really there. There is no map to keep up to
/// date: a door that opens is open. Where a move is blocked it feels its way round the edge of what is there, so a gap
/// that the lattice does not run through the middle of is found all the same.
class Pathfinder {
public:
    /// With an `up` in its rules it keeps to floors; without, to its own height.
    Pathfinder(Space& space, const Convex& shape, const SliderRules& rules);

    /// Whether it could go straight there, as seen from above.
    bool is_straight(Vec3 from, Vec3 to) const;

    /// The corners of the way from where it is, to the goal or as near as the search got.
    std::vector<Vec3> find(Vec3 goal) const;

    /// A distance that is too short to matter.
    float tolerance() const { return spacing_ / 1000; }

private:
    class Graph;

    Convex at(Vec3 place) const { return shape_.moved(place - shape_.centre); }

    /// What stops a move short of its end.
    std::optional<CastHit> obstacle(Vec3 from, Vec3 move) const;

    /// Where a walker is after being lifted clear of the steps and slopes along a move.
    Vec3 lifted(Vec3 from, float climb) const;
    float climb_along(Vec3 move) const;

    std::vector<Vec3> feel_along(Vec3 from, Vec3 way) const;

    /// The corners of a way past whatever blocks a move in this direction. Empty if there is none.
    std::vector<Vec3> squeeze_past(Vec3 from, Vec3 way) const;

    /// Where it would be after one short move.
    std::optional<Vec3> stride(Vec3 from, Vec3 to) const;

    Space& space_;
    Convex shape_;
    const SliderRules& rules_;
    float spacing_;
};

} // namespace tickyard::objects
