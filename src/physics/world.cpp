#include "physics/world.h"

#include "physics/joint_rows.h"
#include "physics/solvers.h"
#include "tickyard/core/maths.h"

namespace tickyard::physics {
namespace {

// A body that a joint pulls on is twisted back into line as by a spring, whose stiffness is the pull times the arm. In
// a taut chain that spring is too stiff for a step, and the links shake. More inertia, by just that stiffness times the
// square of the step, is what an implicit step would come to (Andrews, Teichmann and Kry, 2017).
//
// Returns the inertias as they were, or none if there are no joints.
std::vector<Vec3> steady_taut_bodies(World& world, float seconds) {
    std::vector<Vec3> inertias(world.joints.empty() ? 0 : world.bodies.size());
    for (std::size_t index = 0; index < inertias.size(); ++index) {
        inertias[index] = world.bodies[index].mass.inertia;
    }
    for (const Joint& joint : world.joints) {
        for (const auto& [index, anchor] : {std::pair(joint.a, joint.anchor_a), std::pair(joint.b, joint.anchor_b)}) {
            Vec3& inertia = world.bodies[index].mass.inertia;
            inertia += Vec3{1, 1, 1} * (inertia.z > 0 ? 2 * joint.load * length(anchor) * seconds * seconds : 0);
        }
    }
    return inertias;
}

} // namespace

Vec3 Body::spin_from(Vec3 impulse) const {
    if (mass.inertia.z == 0) {
        return {};
    }
    const Rotation axes = pose.rotation * mass.principal;
    const Vec3 local = reversed(axes) * impulse;
    return axes * Vec3{local.x / mass.inertia.x, local.y / mass.inertia.y, local.z / mass.inertia.z};
}

float Body::mass_along(Vec3 way, Vec3 point) const {
    const Vec3 lever = cross(point - pose.position, way);
    return 1 / (1 / mass.amount + dot(lever, spin_from(lever)));
}

float angle_of(const Joint& joint, const Body& a, const Body& b, bool flat) {
    const Rotation turn = reversed(a.pose.rotation) * b.pose.rotation * reversed(joint.rest);
    if (joint.kind == JointKind::ball && !flat) {
        const Vec3 leaning = turn * joint.axis;
        return atan2_degrees(length(cross(joint.axis, leaning)), dot(joint.axis, leaning)) * radians_a_degree;
    }
    const Vec3 axis = flat ? up : (joint.kind == JointKind::wheel ? axle : joint.axis);
    // The seam where the angle wraps is kept as far from the limits as it can be.
    const bool has_limits = joint.kind == JointKind::hinge && std::isfinite(joint.low + joint.high);
    const float middle = has_limits ? (joint.low + joint.high) / (2 * radians_a_degree) : 0;
    return (middle + wrap_degrees(2 * atan2_degrees(dot(turn.v, axis), turn.w) - middle)) * radians_a_degree;
}

float distance_of(const Joint& joint, const Body& a, const Body& b) {
    const Vec3 gap = b.pose * joint.anchor_b - a.pose * joint.anchor_a;
    const bool slides = joint.kind == JointKind::slider || joint.kind == JointKind::wheel;
    return slides ? dot(gap, a.pose.rotation * joint.axis) : length(gap);
}

float motor_speed_of(const Joint& joint, const Body& a, const Body& b, bool flat, float seconds) {
    if (joint.kind == JointKind::wheel || joint.motor == 0) {
        return joint.speed;
    }
    const float place = joint.kind == JointKind::slider ? distance_of(joint, a, b) : angle_of(joint, a, b, flat);
    return std::clamp(joint.speed, std::min((joint.low - place) / seconds, 0.0f),
                      std::max((joint.high - place) / seconds, 0.0f));
}

int iterations_for(const World& world, int least) {
    constexpr int rounds_of_a_body = 3000;
    constexpr int most = 100;
    const auto bodies = static_cast<int>(std::ranges::count_if(world.bodies, &Body::is_dynamic));
    return std::clamp(rounds_of_a_body / std::max(bodies, 1), world.joints.empty() ? least : 2 * least, most);
}

void step(World& world, float seconds, ContactFilter filter) {
    for (Joint& joint : world.joints) {
        // A motor that has pressed on something one way does not have to undo that before it can go the other.
        float& pressed = joint.impulses[motor_slot];
        pressed = joint.motor > 0 && pressed * joint.speed < 0 ? 0 : pressed;
    }
    const std::vector<Vec3> inertias = steady_taut_bodies(world, seconds);
    world.flat ? step_2d(world, seconds, filter) : step_3d(world, seconds, filter);
    for (std::size_t index = 0; index < inertias.size(); ++index) {
        world.bodies[index].mass.inertia = inertias[index];
    }
    for (Body& body : world.bodies) {
        if (!body.is_dynamic() && (body.velocity != Vec3{} || body.spin != Vec3{})) {
            body.pose.position += body.velocity * seconds;
            body.pose.rotation = rotation_about(normalised(body.spin), length(body.spin) * seconds / radians_a_degree) *
                                 body.pose.rotation;
            body.angle += body.spin.z * seconds;
        }
    }
    if (!world.flat) {
        correct_joints(world);
    }
}

} // namespace tickyard::physics
