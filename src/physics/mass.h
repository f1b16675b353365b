// How a body's mass is spread.
#pragma once

#include "physics/shape.h"

namespace tickyard::physics {

struct Mass {
    /// With none, nothing can move the body.
    float amount = 0;
    /// About each of the principal axes. With none, nothing can turn the body. In 2D only z counts.
    Vec3 inertia;
    /// From the principal axes to the body's own.
    Rotation principal;
};

struct MassDistribution {
    Vec3 centre;
    Mass mass;
};

/// Of shapes that are equally dense. `least_radius` keeps a body that is very thin, or has no shape, from turning at
/// the lightest touch.
MassDistribution distribute(float amount, std::span<const Shape> shapes, bool flat, float least_radius);

} // namespace tickyard::physics
