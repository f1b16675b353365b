// One step of rigid bodies, as a function of plain data.
//
// Box2D solves a flat world, and Bullet any other. Neither keeps anything from one step to the next. What they would
// remember, which is the impulses that they start from, goes out in `contacts` and `Joint::impulses` and comes back
// with the next step. So a step depends on what it is given and on nothing else.
#pragma once

#include "core/field_list.h"
#include "core/function_ref.h"
#include "physics/mass.h"

#include <numbers>

namespace tickyard::physics {

inline constexpr float radians_a_degree = std::numbers::pi_v<float> / 180;

constexpr Rotation reversed(Rotation turn) {
    return {-turn.v, turn.w};
}

struct Body {
    /// Of its centre of mass.
    Pose pose;
    /// The same rotation in radians, in a flat world.
    float angle = 0;
    Vec3 velocity;
    /// Radians a second, about the world's axes.
    Vec3 spin;
    Mass mass;
    /// Towards -z, or in a flat world +y.
    float gravity = 0;
    Vec3 force;
    Vec3 torque;
    /// About the share of its velocity and of its spin that it loses in a second, while that is small.
    float damping = 0;
    float spin_damping = 0;

    bool is_dynamic() const { return mass.amount > 0; }
    Vec3 velocity_at(Vec3 point) const { return velocity + cross(spin, point - pose.position); }

    /// How its velocity changes with an impulse, and its spin with an angular one.
    Vec3 velocity_from(Vec3 impulse) const { return is_dynamic() ? impulse / mass.amount : Vec3{}; }
    Vec3 spin_from(Vec3 impulse) const;

    /// The impulse at a point that changes that point's speed by 1, along a unit direction.
    float mass_along(Vec3 way, Vec3 point) const;
};

enum class JointKind : std::uint8_t { hinge, ball, slider, spring, rope, weld, wheel };

constexpr std::array<std::string_view, 7> names_of(JointKind /*unused*/) {
    return {"hinge", "ball", "slider", "spring", "rope", "weld", "wheel"};
}

/// It holds body `b` to body `a`. Angles are in radians.
struct Joint {
    static constexpr std::size_t most_impulses = 10;

    JointKind kind = JointKind::hinge;
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    /// Each in its own body.
    Vec3 anchor_a;
    Vec3 anchor_b;
    /// In `a`: what a hinge turns about, or what a slider or a wheel's suspension moves along.
    Vec3 axis;
    /// How `b` is turned in `a` when the joint's angle is 0.
    Rotation rest;
    /// Limits of the angle of a hinge or a ball, and of the distance of any other.
    float low = -infinity;
    float high = infinity;
    /// A motor tries for `speed` with no more than this force or torque.
    float motor = 0;
    float speed = 0;
    /// Of a spring, or of a wheel's suspension.
    float length = 0;
    float stiffness = 0;
    float damping = 0;
    /// How far a wheel is turned to the left.
    float steer = 0;

    /// What each means is up to the solver.
    std::array<float, most_impulses> impulses{};
    /// The force that it bore in the last step.
    float load = 0;
};

/// How far `b` has turned about the axis, or a wheel about its axle. For a ball, how far the axis leans.
float angle_of(const Joint& joint, const Body& a, const Body& b, bool flat);
/// From one anchor to the other. For a slider and a wheel, along the axis.
float distance_of(const Joint& joint, const Body& a, const Body& b);

/// The speed that its motor tries for in a step, which takes it no further than a limit. One that pressed on a limit
/// would build up an impulse without end.
float motor_speed_of(const Joint& joint, const Body& a, const Body& b, bool flat, float seconds);

/// A point at which two shapes touch.
struct Contact {
    /// A hash of the two shapes' keys, and in 2D of the features of them that touch.
    Hash key = 0;
    /// The two shapes' owners.
    std::int64_t a = 0;
    std::int64_t b = 0;
    /// It is half-way between them, and the normal points from `a` to `b`.
    Vec3 point;
    Vec3 normal;
    /// Below 0 they overlap.
    float distance = 0;
    /// The impulses on `b`, along the normal and across it. In 2D, the second has only x.
    float impulse = 0;
    Vec3 friction;

    TICKYARD_FIELDS(key, a, b, point, normal, distance, impulse, friction)
};

/// All the contacts of two shapes.
struct Manifold {
    /// The shapes' indices.
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    /// Where its contacts are in the world's list.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Vec3 normal;
    /// The least of its contacts'.
    float distance = 0;
    /// The greatest speed at which they were closing at any of those, before the step.
    float approach = 0;
    bool was_touching = false;
    /// If not, the step ignored it.
    bool holds = true;
};

struct World {
    bool flat = false;
    /// A metre, in the world's own units. The solvers' tolerances suit things of 0.1 to 10 m.
    float metre = 1;
    /// Box2D stops each body where it would first have hit an edge. A world with this has no joints, no bounce, and no
    /// shapes but quads and edges. Its contacts have only their keys and their impulses.
    bool continuous = false;

    std::vector<Body> bodies;
    /// In the order of their bodies, and each local to its body's pose.
    std::vector<Shape> shapes;
    std::vector<Joint> joints;
    /// A step starts from those of the last one, and replaces them.
    std::vector<Contact> contacts;
    std::vector<Manifold> manifolds;

    std::span<Contact> contacts_of(const Manifold& manifold) {
        return std::span(contacts).subspan(manifold.first, manifold.count);
    }
};

/// Whether two shapes that touch are to stop each other.
using ContactFilter = FunctionRef<bool(const Manifold&)>;

/// Anything that closes slower than this, in metres a second, does not bounce.
inline constexpr float least_impact_speed = 1;

/// Moves every body, whether or not it is dynamic. More than a sixtieth of a second makes stacks and joints soft.
void step(World& world, float seconds, ContactFilter filter);

} // namespace tickyard::physics
