#include "objects/bodies/joints.h"

#include "core/hash_mixing.h"
#include "objects/caches.h"
#include "objects/components/systems.h"
#include "tickyard/core/fields.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

using physics::JointKind;
using physics::radians_a_degree;
using physics::reversed;

bool has_two_ends(JointKind kind) {
    return kind == JointKind::spring || kind == JointKind::rope;
}

/// 0 for the world. Nothing if it has been destroyed.
std::optional<std::pair<Id, Pose>> other_end_of(const Store& store, const Terrain& terrain, const Object& object) {
    const Data to = store.get(object, Slot::joined_to);
    const Object* named = store.find(to);
    const Id id = named != nullptr ? named->id : to.get<Id>();
    const std::optional<Pose> pose = to.is_nil() || to == Data(0) ? Pose{} : pose_of(id, store, terrain);
    return pose ? std::optional(std::pair(id, *pose)) : std::nullopt;
}

Hash hash_of_slots(const Store& store, const Object& object, std::initializer_list<Slot> slots) {
    Hasher hasher;
    for (const Slot slot : slots) {
        hash_data(hasher, store.get(object, slot));
    }
    return hasher.result();
}

/// `at`, `from` and `axis` are given in the world. From here on each is kept in the object that it moves with.
void fix_ends(ScriptContext& context, const Object& object, JointKind kind, Id to, const Pose& other) {
    Store& store = context.store;
    const auto stamp = static_cast<std::int64_t>(
        hash_of_slots(store, object,
                      {Slot::joint_kind, Slot::joined_to, Slot::joint_at, Slot::joint_from, Slot::axis}) >>
        12);
    if (object.raw(Slot::joint_stamp) == Data(stamp)) {
        return;
    }
    const bool flat = context.scripts.is_flat();
    const Pose own = store.world_pose(object);
    const auto point = [&](Slot slot, Vec3 usual) {
        const Vec3 given = store.get(object, slot).is_nil() ? usual : store.point(object, slot);
        return flat ? level(given) : given;
    };
    const Vec3 at = point(Slot::joint_at, has_two_ends(kind) && to != 0 ? other.position : own.position);
    const Vec3 from = has_two_ends(kind) ? point(Slot::joint_from, own.position) : at;
    const Vec3 axis = normalised(
        point(Slot::axis, kind == JointKind::slider ? Vec3{1, 0, 0} : other.rotation * upwards(context.scripts)));
    if (axis == Vec3{} && (!flat || kind == JointKind::slider || kind == JointKind::wheel)) {
        throw Error(fmt::format("the joint of {} has an axis of no length", object.description()),
                    flat ? "give one such as { 1, 0 }" : "give one such as { 0, 0, 1 }");
    }
    const auto keep = [&](Slot slot, Vec3 local) {
        constexpr auto most = static_cast<float>(largest_number);
        store.set(object.id, slot, min(max(local, Vec3{-most, -most, -most}), Vec3{most, most, most}));
    };
    const Rotation rest = reversed(other.rotation) * own.rotation;
    keep(Slot::own_anchor, inverse(own) * from);
    keep(Slot::other_anchor, inverse(other) * at);
    keep(Slot::other_axis, reversed(other.rotation) * axis);
    store.set(object.id, Slot::rest, exact_angles_of(rest));
    store.set(object.id, Slot::first_length, std::min<double>(length(from - at), largest_number));
    store.set(object.id, Slot::joint_stamp, stamp);
}

void read_limits_and_motor(const Store& store, const Object& object, physics::Joint& joint, bool flat) {
    const auto number = [&](Slot slot, float usual) {
        const Data given = store.get(object, slot);
        return given.is_nil() ? usual : given.narrow();
    };
    const bool turns = joint.kind == JointKind::hinge || joint.kind == JointKind::ball;
    joint.length = has_two_ends(joint.kind) ? number(Slot::joint_length, store.number(object, Slot::first_length)) : 0;
    joint.low = number(Slot::joint_min, -infinity);
    joint.high = number(Slot::joint_max, infinity);
    if (joint.low > joint.high) {
        throw Error(fmt::format("the joint of {} has a min that is above its max", object.description()));
    }
    if (joint.kind == JointKind::rope) {
        joint.low = -infinity;
        joint.high = joint.length;
    } else if (joint.kind == JointKind::ball && !flat) {
        joint.low = -infinity;
    }
    joint.low *= turns ? radians_a_degree : 1;
    joint.high *= turns ? radians_a_degree : 1;
    constexpr float strongest = 1e15f;
    const bool can_drive =
        !has_two_ends(joint.kind) && joint.kind != JointKind::weld && (joint.kind != JointKind::ball || flat);
    joint.motor =
        !can_drive || store.get(object, Slot::motor_speed).is_nil() ? 0 : number(Slot::motor_force, strongest);
    joint.speed = number(Slot::motor_speed, 0) * (joint.kind == JointKind::slider ? 1 : radians_a_degree);
    joint.load = store.number(object, Slot::joint_load);
    joint.steer = store.number(object, Slot::steer) * radians_a_degree;
}

/// A spring bounces at its `frequency` under this mass. The wheels of a car share its weight.
float sprung_mass(const BodyJoint& joint, std::span<const BodyJoint> all, std::span<const RigidBody> bodies) {
    const float own = bodies[joint.body].motion.mass.amount;
    if (!joint.other) {
        return own;
    }
    const float other = bodies[*joint.other].motion.mass.amount;
    if (joint.joint.kind == JointKind::spring) {
        return own * other / (own + other);
    }
    return other / static_cast<float>(std::ranges::count_if(all, [&](const BodyJoint& each) {
               return each.joint.kind == JointKind::wheel && each.other == joint.other;
           }));
}

std::optional<BodyJoint> read_joint(ScriptContext& context, std::span<const RigidBody> bodies, Id id) try {
    const Store& store = context.store;
    const std::optional<std::uint32_t> body = index_of(bodies, body_of(store, *store.find(id)));
    const auto other_end = other_end_of(store, context.terrain, *store.find(id));
    if (!body || !other_end || store.flag(*store.find(id), Slot::broken)) {
        return std::nullopt;
    }
    const auto [to, other_pose] = *other_end;
    const Object& object = context.store.pin(id);
    const Object* other = store.find(to);
    BodyJoint made{id, to, *body, index_of(bodies, other != nullptr ? body_of(store, *other) : nullptr), other_pose};
    if (made.other == made.body) {
        throw Error(fmt::format("the joint of {} joins a body to itself", object.description()),
                    "give each of the two a body of its own");
    }
    physics::Joint& joint = made.joint;
    joint.kind = enum_named<JointKind>(store.text(object, Slot::joint_kind)).value_or(JointKind::hinge);
    fix_ends(context, object, joint.kind, to, other_pose);

    const Pose own_in_b = inverse(bodies[made.body].motion.pose) * store.world_pose(object);
    const Pose other_in_a = made.other ? inverse(bodies[*made.other].motion.pose) * other_pose : Pose{};
    joint.anchor_a = other_in_a * store.point(object, Slot::other_anchor);
    joint.anchor_b = own_in_b * store.point(object, Slot::own_anchor);
    joint.axis = other_in_a.rotation * normalised(store.point(object, Slot::other_axis));
    joint.rest = other_in_a.rotation * rotation_of(store.angles(object, Slot::rest)) * reversed(own_in_b.rotation);
    read_limits_and_motor(store, object, joint, context.scripts.is_flat());
    const Data collides = store.get(object, Slot::collide);
    made.collides = collides.is_nil() ? has_two_ends(joint.kind) : collides.is_true();
    made.hash = hash_combine(
        hash_of_slots(store, object,
                      {Slot::joint_stamp, Slot::joint_length, Slot::joint_min, Slot::joint_max, Slot::motor_speed,
                       Slot::motor_force, Slot::frequency, Slot::steer, Slot::collide, Slot::breaks_at}),
        hash_of_shape(box_at(other_pose, {})) * (made.other ? 0 : 1) + static_cast<Hash>(id));
    return made;
} catch (const Error& error) {
    throw Error(context.scripts.guess_place("joint"), error.what(), error.hint());
}

} // namespace

std::vector<BodyJoint> read_joints(ScriptContext& context, std::span<const RigidBody> bodies) {
    const Store& store = context.store;
    std::vector<BodyJoint> joints;
    for (const Id id : store.ids_with(Slot::joint)) {
        if (const std::optional<BodyJoint> joint = read_joint(context, bodies, id)) {
            joints.push_back(*joint);
        }
    }
    for (BodyJoint& each : joints) {
        if (each.joint.kind == JointKind::spring || each.joint.kind == JointKind::wheel) {
            const Object& object = *store.find(each.id);
            const float rate = 360 * radians_a_degree * store.number(object, Slot::frequency);
            const float mass = sprung_mass(each, joints, bodies);
            each.joint.stiffness = mass * rate * rate;
            each.joint.damping = 2 * mass * rate * store.number(object, Slot::joint_damping);
        }
    }
    return joints;
}

bool write_joint(Store& store, Id id, const physics::Joint& joint, const physics::World& world) {
    const auto set = [&](Slot slot, double value) { store.set(id, slot, std::abs(value) < 1e15 ? value + 0.0 : 0.0); };
    const physics::Body& a = world.bodies[joint.a];
    const physics::Body& b = world.bodies[joint.b];
    set(Slot::joint_angle, angle_of(joint, a, b, world.flat) / radians_a_degree);
    set(Slot::joint_distance, distance_of(joint, a, b));
    set(Slot::joint_load, joint.load);
    const Data most = store.get(*store.find(id), Slot::breaks_at);
    const bool breaks = !most.is_nil() && joint.load > most.number();
    store.set(id, Slot::broken, breaks);
    return breaks;
}

Bounds bring_joined_along(ScriptContext& context, Id moved, const Pose& before) {
    Store& store = context.store;
    if (!store.find(moved)->has(Slot::body)) {
        return {};
    }
    const auto body_id = [&](const Object* object) {
        const Object* body = object != nullptr ? body_of(store, *object) : nullptr;
        return body != nullptr ? body->id : 0;
    };
    std::multimap<Id, Id> joined;
    store.for_each_with(Slot::joint, [&](const Object& object) {
        const Id own = body_id(&object);
        const Id other = body_id(store.find(store.get(object, Slot::joined_to)));
        if (own != 0 && other != 0 && !store.flag(object, Slot::broken)) {
            joined.insert({{own, other}, {other, own}});
        }
    });
    const Pose change = store.world_pose(*store.find(moved)) * inverse(before);
    std::vector<std::pair<Id, Pose>> all{{moved, store.world_pose(*store.find(moved))}};
    std::set<Id> seen{moved};
    for (std::size_t next = 0; next < all.size(); ++next) {
        for (auto [each, end] = joined.equal_range(all[next].first); each != end; ++each) {
            if (seen.insert(each->second).second) {
                // One that hangs from the first has come along already.
                const Object& other = *store.find(each->second);
                all.emplace_back(other.id, (other.parent == moved ? Pose{} : change) * store.world_pose(other));
            }
        }
    }
    Bounds bounds;
    for (const auto& [id, pose] : all) {
        write_pose(store, id, pose, context.scripts.is_flat());
        write_velocity(store, id, {}, {}, context.scripts.is_flat());
        context.trails.note_jump(id);
        bounds.add(read_body(store, *store.find(id), context.scripts.is_flat(), context.caches.bodies.shapes).bounds);
    }
    return bounds;
}

std::optional<std::array<Vec3, 2>> ends_of_joint(const Store& store, const Terrain& terrain, const Object& object) {
    const auto other = other_end_of(store, terrain, object);
    if (!other || store.flag(object, Slot::broken) || object.raw(Slot::joint_stamp).is_nil()) {
        return std::nullopt;
    }
    return std::array{store.world_pose(object) * store.point(object, Slot::own_anchor),
                      other->second * store.point(object, Slot::other_anchor)};
}

} // namespace tickyard::objects
