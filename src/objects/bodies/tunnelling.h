// Keeps fast bodies from passing through things, by motion clamping as in Box2D 3 and Jolt.
//
// The solvers see only what touches at the start of a step. So afterwards, the core of each shape is swept along the
// way that it went. If that meets anything, the body is put back there with its velocity, a little way inside, and the
// next step finds the contact. It loses the rest of that tick's move.
#pragma once

#include "objects/bodies/islands.h"

#include <set>

namespace tickyard::objects {

/// Each two objects that are joined and do not collide, both ways round.
using JoinedPairs = std::set<std::pair<Id, Id>>;

struct BodyMove {
    /// Where the step took it. It is null for one that sleeps.
    physics::Body* end = nullptr;
    /// It has a contact or a joint.
    bool touches = false;
};

/// `moves` has one for each body. The store must still have the bodies where they began.
void prevent_tunnelling(const ScriptContext& context, std::span<const RigidBody> bodies,
                        std::span<const BodyMove> moves, const Islands& islands, const Ground& ground,
                        std::span<const BodyJoint> joints, const JoinedPairs& joined);

} // namespace tickyard::objects
