// Hands the bodies and the terrain's outlines to the solver that objects' bodies use too.
#pragma once

#include "core/field_list.h"
#include "sand/bodies/outline.h"
#include "sand/bodies/rigid_body.h"

namespace tickyard::sand {

/// The impulse at one contact point in the last tick. Warm starting from it is what lets a stack stand still.
struct Impulse {
    /// A hash of the two shapes, and of the features of them that touch.
    Hash contact = 0;
    float normal = 0;
    float tangent = 0;

    TICKYARD_FIELDS(contact, normal, tangent)
};

/// Moves those that are awake on by a tick. The others stand as still as the terrain. `impulses` is in order of
/// `contact`, before and after.
void solve(std::span<RigidBody* const> bodies, const Outlines& outlines, std::vector<Impulse>& impulses);

} // namespace tickyard::sand
