#pragma once

#include "objects/systems/slider.h"

namespace tickyard::objects {

/// Finds a way for a shape by trying moves on a lattice against what is really there. There is no map to keep up to
/// date: a door that opens is open.
class Pathfinder {
public:
    /// With an `up` in its rules it keeps to floors; without, to its own height.
    Pathfinder(Space& space, const Convex& shape, const SliderRules& rules);

    /// Whether it could go straight there, as seen from above.
    bool is_straight(Vec3 from, Vec3 to) const;

    /// The corners of the way from where it is, to the goal or as near as the search got.
    RecycledVector<Vec3> find(Vec3 goal) const;

private:
    /// Where it would be after one short move.
    std::optional<Vec3> stride(Vec3 from, Vec3 to) const;

    Space& space_;
    Convex shape_;
    const SliderRules& rules_;
    float spacing_;
};

} // namespace tickyard::objects
