// Bullet's own joints start each step from no impulse, and have no rope. So only its solver is used for them.
//
// That solver takes one row at a time, and rows that pull on each other, as those of a small body on a long arm do,
// need thousands of rounds. Each row is therefore made independent of the rigid ones before it, by Gram-Schmidt in the
// metric of the bodies' masses. One round then solves a joint that is by itself exactly.
//
// The solver only keeps a joint from coming further apart. What has come apart is then put right by moving the bodies,
// as Box2D does. Giving them speed for that instead feeds energy into a taut chain, until it thrashes.
#include "physics/joint_rows.h"

#include "physics/solvers.h"
#include "tickyard/core/maths.h"

namespace tickyard::physics {
namespace {

/// In metres or radians, the most of an error that one round corrects. More could put a body through a wall.
constexpr float largest_correction = 0.15f;
constexpr int correction_rounds = 4;

/// The slots after the motor's. Those of the rigid rows come last, and there are at most six.
enum : std::uint8_t { spring_slot = motor_slot + 1, low_slot, high_slot, first_rigid_slot };

/// Two unit vectors that are square to one and to each other.
std::array<Vec3, 2> across(Vec3 axis) {
    const Vec3 first = normalised(cross(axis, std::abs(axis.z) < 0.7f ? up : Vec3{1, 0, 0}));
    return {first, cross(axis, first)};
}

class RowBuilder {
public:
    RowBuilder(const Joint& joint, const Body& a, const Body& b, float seconds)
        : joint_(joint), a_(a), b_(b), seconds_(seconds), on_a_(a.pose * joint.anchor_a),
          on_b_(b.pose * joint.anchor_b), axis_(a.pose.rotation * joint.axis) {}

    std::vector<JointRow> build() && {
        switch (joint_.kind) {
        case JointKind::hinge:
            hold_point();
            align(joint_.axis, joint_.axis);
            drive(turning(axis_));
            limit(turning(axis_), angle_of(joint_, a_, b_, false));
            break;
        case JointKind::ball:
            hold_point();
            limit(turning(normalised(cross(axis_, own(joint_.axis)))), angle_of(joint_, a_, b_, false));
            break;
        case JointKind::slider:
            hold_line();
            hold_rotation();
            drive(sliding(axis_, on_b_));
            limit(sliding(axis_, on_b_), distance_of(joint_, a_, b_));
            break;
        case JointKind::spring:
        case JointKind::rope:
            spring(sliding(normalised(on_b_ - on_a_), on_a_));
            break;
        case JointKind::weld:
            hold_point();
            hold_rotation();
            break;
        case JointKind::wheel:
            hold_line();
            align(rotation_about(joint_.axis, joint_.steer / radians_a_degree) * axle, axle);
            drive(turning(own(axle)));
            spring(sliding(axis_, on_b_));
            break;
        }
        return std::move(rows_);
    }

private:
    /// Where a direction that lay so in `a` at rest now points in `b`.
    Vec3 own(Vec3 way) const { return b_.pose.rotation * (reversed(joint_.rest) * way); }

    JointRow sliding(Vec3 way, Vec3 on_a) const {
        return {way, cross(on_a - a_.pose.position, way), cross(on_b_ - b_.pose.position, way)};
    }
    static JointRow turning(Vec3 axis) { return {{}, axis, axis}; }

    void add(JointRow row) {
        const float whole = coupling(row, row, a_, b_);
        for (const JointRow& rigid : std::span(rows_).first(rigid_count_)) {
            const float share = coupling(row, rigid, a_, b_) / coupling(rigid, rigid, a_, b_);
            row.linear -= rigid.linear * share;
            row.turn_a -= rigid.turn_a * share;
            row.turn_b -= rigid.turn_b * share;
            row.error = row.error ? std::optional(*row.error - *rigid.error * share) : std::nullopt;
        }
        // Nothing is left of a row that no impulse could change, as when a body's rotation is locked.
        if (coupling(row, row, a_, b_) > 1e-9f * whole) {
            rows_.push_back(row);
        }
    }

    void hold(JointRow row, float error) {
        row.error = std::clamp(error, -largest_correction, largest_correction);
        row.slot = next_slot_++;
        add(row);
        rigid_count_ = rows_.size();
    }

    void hold_point() {
        for (const Vec3 way : axes_of(a_.pose.rotation)) {
            hold(sliding(way, on_a_), dot(on_b_ - on_a_, way));
        }
    }

    void hold_line() {
        for (const Vec3 local : across(joint_.axis)) {
            const Vec3 way = a_.pose.rotation * local;
            hold(sliding(way, on_b_), dot(on_b_ - on_a_, way));
        }
    }

    void hold_rotation() {
        const Rotation error = b_.pose.rotation * reversed(a_.pose.rotation * joint_.rest);
        for (const Vec3 axis : axes_of(a_.pose.rotation)) {
            hold(turning(axis), (error.w < 0 ? -2.0f : 2.0f) * dot(error.v, axis));
        }
    }

    /// Keeps a direction of `b` along one of `a`.
    void align(Vec3 in_a, Vec3 at_rest) {
        const Vec3 error = cross(a_.pose.rotation * in_a, own(at_rest));
        for (const Vec3 local : across(in_a)) {
            const Vec3 axis = a_.pose.rotation * local;
            hold(turning(axis), dot(error, axis));
        }
    }

    void drive(JointRow row) {
        if (joint_.motor > 0) {
            row.target = motor_speed_of(joint_, a_, b_, false, seconds_);
            row.high = joint_.motor * seconds_;
            row.low = -row.high;
            row.slot = motor_slot;
            add(row);
        }
    }

    /// Short of a limit, it may move only as fast as would just take it there.
    void limit(const JointRow& along, float place) {
        const auto stop = [&](float room, float side, std::size_t slot) {
            if (std::isfinite(room)) {
                add({along.linear * side, along.turn_a * side, along.turn_b * side, -std::max(room, 0.0f) / seconds_, 0,
                     infinity, 0, slot, std::max(room, -largest_correction)});
            }
        };
        stop(place - joint_.low, 1, low_slot);
        stop(joint_.high - place, -1, high_slot);
    }

    /// It is integrated implicitly, so no stiffness makes it unstable (Catto, "Soft constraints", 2011).
    void spring(JointRow row) {
        const float place = distance_of(joint_, a_, b_);
        limit(row, place);
        if (const float resistance = joint_.damping + seconds_ * joint_.stiffness; resistance > 0) {
            row.softness = 1 / (seconds_ * resistance);
            row.target = (joint_.length - place) * joint_.stiffness / resistance;
            row.slot = spring_slot;
            add(row);
        }
    }

    const Joint& joint_;
    const Body& a_;
    const Body& b_;
    float seconds_;
    Vec3 on_a_;
    Vec3 on_b_;
    Vec3 axis_;
    std::vector<JointRow> rows_;
    /// They come first.
    std::size_t rigid_count_ = 0;
    std::size_t next_slot_ = first_rigid_slot;
};

} // namespace

float coupling(const JointRow& one, const JointRow& other, const Body& a, const Body& b) {
    return dot(one.linear, a.velocity_from(other.linear) + b.velocity_from(other.linear)) +
           dot(one.turn_a, a.spin_from(other.turn_a)) + dot(one.turn_b, b.spin_from(other.turn_b));
}

std::vector<JointRow> rows_of(const Joint& joint, const Body& a, const Body& b, float seconds) {
    return RowBuilder(joint, a, b, seconds).build();
}

void correct_joints(World& world) {
    const auto shift = [](Body& body, Vec3 impulse, Vec3 turn) {
        body.pose.position += body.velocity_from(impulse);
        const Rotation turned = Rotation{body.spin_from(turn) / 2, 1} * body.pose.rotation;
        // A blend is of unit length.
        body.pose.rotation = mix(turned, turned, 0);
    };
    for (int round = 0; round < correction_rounds; ++round) {
        for (const Joint& joint : world.joints) {
            Body& a = world.bodies[joint.a];
            Body& b = world.bodies[joint.b];
            JointRow sum;
            for (const JointRow& row : rows_of(joint, a, b, 1)) {
                const float amount = row.error ? std::max(-*row.error / coupling(row, row, a, b), row.low) : 0;
                sum.linear += row.linear * amount;
                sum.turn_a += row.turn_a * amount;
                sum.turn_b += row.turn_b * amount;
            }
            shift(a, -sum.linear, -sum.turn_a);
            shift(b, sum.linear, sum.turn_b);
        }
    }
}

} // namespace tickyard::physics
