// A joint in 3D, as rows for Bullet's solver.
#pragma once

#include "physics/world.h"

namespace tickyard::physics {

/// One way in which two bodies may not move. The solver finds an impulse, from `low` to `high`, that makes
/// `linear . (b.velocity - a.velocity) + turn_b . b.spin - turn_a . a.spin + softness * impulse` equal to `target`.
struct JointRow {
    Vec3 linear;
    Vec3 turn_a;
    Vec3 turn_b;
    float target = 0;
    float low = -infinity;
    float high = infinity;
    float softness = 0;
    /// Its place in `Joint::impulses`.
    std::size_t slot = 0;
    /// How far along it the bodies have strayed. A motor and a spring have none.
    std::optional<float> error;
};

/// How much the speed along one row changes with a unit impulse along another.
float coupling(const JointRow& one, const JointRow& other, const Body& a, const Body& b);

std::vector<JointRow> rows_of(const Joint& joint, const Body& a, const Body& b, float seconds);

/// Moves the bodies so that the joints are whole again, after a step. It changes no velocity.
void correct_joints(World& world);

} // namespace tickyard::physics
