// A kinematic character controller: collide and slide for an upright capsule that walks, steps, jumps and falls, after
// Quake's slide move. It knows nothing of pads or speeds. A move is cut into substeps of about a radius, and each has a
// horizontal part and then a vertical one. In the horizontal part a floor lifts the walker and everything else acts as
// an upright wall, so slopes never turn it and nothing steep helps it up.
//
// The capsule gets anywhere new only by a sweep, and never goes further than the sweep allowed, so it cannot tunnel. It
// comes to stand only on a plane that is no steeper than `floor_z`. While grounded it has no vertical move of its own.
#pragma once

#include "core/field_list.h"
#include "core/unhashed.h"
#include "geometry/solids.h"

namespace tickyard {

struct WalkerShape {
    float radius = 0.3f;
    float height = 1.8f;
    /// The highest ledge it walks onto, measured from the ground it stands on.
    float step = 0.3f;
    /// The least normal z of a floor: the cosine of the steepest slope.
    float floor_z = 0.707f;
};

struct Motion {
    /// The feet: the lowest point of the body.
    Vec3 position;
    Vec3 velocity;
    bool grounded = false;
    /// While grounded, the floor's plane: its normal, and its z straight under the feet.
    Vec3 ground_normal = up;
    float ground_z = 0;
    /// The highest the feet have been since they left the ground. No ledge above that can be landed on.
    float peak = 0;
    /// See `carry_rounding`.
    Unhashed<Vec3> rounding;

    TICKYARD_FIELDS(position, velocity, grounded, ground_normal, ground_z, peak, rounding)
};

/// Metres from the origin.
inline constexpr float rounding_matters_from = 256;

/// At 10 km from the origin floats are a millimetre apart, and a steady walk would lose the same part of that on every
/// tick. This gives the nearest move that can be made exactly, and carries the rest over to the next. Within 256 m,
/// where floats are 64 times closer, it changes nothing.
Vec3 carry_rounding(Motion& motion, Vec3 move);

/// Moves by `move`, or as near to it as the solids allow, and takes what they stopped out of the velocity. A grounded
/// walker follows the floor and ignores `move.z`; clear `grounded` to jump. Landing leaves `velocity.z` for the
/// caller to read and clear.
void walk(Motion& motion, Vec3 move, const WalkerShape& shape, const Solids& solids);

/// Whether there is room for the walker with its feet at a point.
bool fits(Vec3 feet, const WalkerShape& shape, const Solids& solids);

} // namespace tickyard
