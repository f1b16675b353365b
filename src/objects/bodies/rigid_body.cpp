#include "objects/bodies/rigid_body.h"

#include "core/hash_mixing.h"
#include "geometry/mesh_shape.h"
#include "tickyard/core/fields.h"
#include "tickyard/core/maths.h"

#include <fmt/core.h>

namespace tickyard::objects {
namespace {

using physics::radians_a_degree;

/// In metres a second, and radians a second. Box2D has lower limits of its own.
constexpr float top_speed = 500;
constexpr float top_spin = 500;

/// Also puts zero for what is no number.
Vec3 limited(Vec3 a, float most) {
    const double size = length(widen(a));
    return size <= most ? a : (std::isfinite(size) ? (widen(a) * (most / size)).narrow() : Vec3{});
}

Vec3 about_axes(Vec3 given, bool flat) {
    return flat ? up * given.z : given;
}

/// Changes with any write to an object or to those under it. 0 if a binding could change one with no write.
Hash stamp_of(const Store& store, const Object& object) {
    Hash stamp = object.is_bound() ? 0 : object.hash + std::bit_cast<std::uintptr_t>(object.prototype);
    for (const Id child : object.children()) {
        const Hash more = stamp != 0 ? stamp_of(store, *store.find(child)) : 0;
        stamp = more != 0 ? hash_combine(stamp, more) : 0;
    }
    return stamp;
}

void add_parts(const Store& store, const Object& root, const Object& part, const Pose& pose, bool flat,
               ShapeMaker& maker, RigidBody& body) {
    const bool counts =
        part.has(Slot::collider) && store.flag(part, Slot::collider_enabled) && !store.flag(part, Slot::sensor);
    const Pose placed{pose * store.point(part, Slot::collider_offset), pose.rotation};
    if (const std::optional<Convex> collider = counts ? own_shape(store, part, placed, flat) : std::nullopt) {
        physics::Shape& shape = body.shapes.emplace_back(maker.make(*collider));
        const auto either = [&](Slot own, Slot bodys) {
            const Data given = store.get(part, own);
            return given.is_nil() ? store.number(root, bodys) : given.narrow();
        };
        shape.owner = part.id;
        shape.key = hash_combine(0, static_cast<Hash>(part.id));
        shape.friction = either(Slot::surface_friction, Slot::friction);
        shape.bounce = either(Slot::surface_bounce, Slot::body_bounce);
        body.layers.push_back(static_cast<std::uint64_t>(store.whole(part, Slot::layer)) | object_layer);
    }
    for (const Id id : part.children()) {
        if (const Object& child = *store.find(id); !child.has(Slot::body)) {
            const Pose local{store.point(child, Slot::position), rotation_of(store.angles(child, Slot::orientation))};
            add_parts(store, root, child, pose * local, flat, maker, body);
        }
    }
}

Hash hash_of_make_up(const RigidBody& body) {
    const physics::Body& motion = body.motion;
    Hasher hasher;
    for (std::size_t index = 0; index < body.shapes.size(); ++index) {
        const physics::Shape& shape = body.shapes[index];
        hasher.add(hash_of_shape(shape.frame));
        hasher.add(hash_combine(shape.key, shape.hull ? shape.hull->hash : static_cast<Hash>(shape.kind)));
        hasher.add(*shape.friction);
        hasher.add(body.layers[index]);
    }
    for (const Vec3 each :
         {motion.mass.inertia, motion.force, motion.torque, Vec3{motion.mass.amount, motion.gravity}}) {
        hash_into(hasher, each);
    }
    hasher.add(body.mask);
    hasher.add(body.may_sleep);
    return hasher.result();
}

void read_make_up(const Store& store, const Object& object, bool flat, ShapeMaker& maker, RigidBody& body) {
    if (object.has(Slot::locomotion)) {
        throw Error(fmt::format("{} has both a body and locomotion, and each would move it", object.description()),
                    "keep one: locomotion for what walks, and a body for what tumbles");
    }
    body = {.id = object.id};
    add_parts(store, object, object, {}, flat, maker, body);
    const float least_radius = (body.shapes.empty() ? 0.1f : 0.002f) * metre_of(flat);
    const auto [centre, mass] = physics::distribute(store.number(object, Slot::mass), body.shapes, flat, least_radius);
    body.centre = centre;
    for (physics::Shape& shape : body.shapes) {
        const Convex& frame = shape.frame;
        shape.frame.centre -= centre;
        body.radius = std::max(body.radius, length(frame.centre) + frame.radius +
                                                length(flat && !frame.is_round() ? level(frame.half) : frame.half));
    }
    physics::Body& motion = body.motion;
    motion.mass = store.flag(object, Slot::lock_rotation) ? physics::Mass{mass.amount} : mass;
    const Data gravity = store.get(object, Slot::body_gravity);
    motion.gravity = gravity.is_nil() ? (flat ? 0 : 20.0f) : gravity.narrow();
    motion.force = flat ? level(store.point(object, Slot::force)) : store.point(object, Slot::force);
    motion.torque = about_axes(store.point(object, Slot::torque), flat);
    motion.damping = store.number(object, Slot::damping);
    motion.spin_damping = store.number(object, Slot::spin_damping);
    const Data mask = store.get(object, Slot::body_mask);
    body.mask = mask.is_nil() ? all_layers : static_cast<std::uint64_t>(mask.get<std::int64_t>());
    body.may_sleep = store.flag(object, Slot::sleep);
    body.may_be_dragged = !object.raw(Slot::dragged_to).is_nil();
    body.make_up = hash_of_make_up(body);
}

void read_motion(const Store& store, const Object& object, bool flat, RigidBody& body) {
    physics::Body& motion = body.motion;
    Pose pose = store.world_pose(object);
    Vec3 velocity = store.point(object, Slot::body_velocity);
    if (flat) {
        const Angles own = store.angles(object, Slot::orientation);
        const bool is_plain = object.parent == 0 && own.pitch == 0 && own.roll == 0;
        const float yaw =
            is_plain ? wrap_degrees(static_cast<float>(own.yaw)) : heading_of(pose.rotation * Vec3{0, 1, 0});
        motion.angle = yaw * radians_a_degree;
        pose = {level(pose.position), is_plain ? pose.rotation : rotation_about(up, yaw)};
        velocity.z = 0;
    }
    motion.pose = {pose * body.centre, pose.rotation};
    motion.velocity = limited(velocity, top_speed * metre_of(flat));
    motion.spin = motion.mass.inertia.z > 0
                      ? limited(about_axes(store.point(object, Slot::spin), flat) * radians_a_degree, top_spin)
                      : Vec3{};
    body.bounds = {motion.pose.position, motion.pose.position};
    for (const physics::Shape& shape : body.shapes) {
        body.bounds.add(physics::placed(motion.pose, shape.frame).bounds());
    }
    body.still = store.number(object, Slot::still);
    body.island = store.whole(object, Slot::island);
    if (body.island != 0) {
        const std::array parts{motion.pose.position, motion.pose.rotation.v, motion.velocity, motion.spin};
        body.hash = hash_bytes({reinterpret_cast<const char*>(parts.data()), sizeof parts},
                               hash_combine(body.make_up, static_cast<Hash>(body.id)));
    }
}

} // namespace

// The method is that of Bernardes and Viollet, 2022.
Angles exact_angles_of(Rotation turn) {
    const Vec2 sum{turn.w + turn.v.x, turn.v.z + turn.v.y};
    const Vec2 difference{turn.w - turn.v.x, turn.v.z - turn.v.y};
    const double half_sum = atan2_degrees(sum.y, sum.x);
    const double half_difference = atan2_degrees(difference.y, difference.x);
    const auto wrapped = [](double degrees) {
        return degrees + (degrees > 180 ? -360 : (degrees <= -180 ? 360 : 0.0));
    };
    return {wrapped(half_sum + half_difference), 2.0 * atan2_degrees(length(sum), length(difference)) - 90,
            wrapped(half_sum - half_difference)};
}

Hash hash_of_shape(const Convex& shape) {
    const auto triangles = static_cast<float>(shape.mesh != nullptr ? shape.mesh->triangles().size() : 0);
    const std::array parts{shape.centre,  shape.axes[0], shape.axes[1],
                           shape.axes[2], shape.half,    Vec3{shape.radius, triangles}};
    return hash_bytes({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

physics::Shape ShapeMaker::make(const Convex& collider) {
    using Kind = physics::Shape::Kind;
    physics::Shape shape{.kind =
                             collider.is_round() ? Kind::round : (is_cylinder(collider) ? Kind::cylinder : Kind::box),
                         .frame = {collider.centre, collider.axes, collider.half, collider.radius}};
    if (collider.mesh == nullptr || shape.kind == Kind::cylinder) {
        return shape;
    }
    constexpr std::size_t most_kept = 1024;
    if (hulls_.size() > most_kept) {
        hulls_.clear();
    }
    std::shared_ptr<const physics::Hull>& hull = hulls_[collider.mesh->serial()];
    if (!hull) {
        std::vector<Vec3> points;
        for (const Triangle& triangle : collider.mesh->triangles()) {
            points.insert(points.end(), {triangle.a, triangle.b, triangle.c});
        }
        hull = std::make_shared<const physics::Hull>(physics::hull_of(points));
    }
    // One that is flat stays the box that bounds it.
    if (hull->has_volume()) {
        shape.kind = Kind::hull;
        shape.hull = hull;
    }
    return shape;
}

RigidBody read_body(const Store& store, const Object& object, bool flat, ShapeMaker& shapes) {
    RigidBody body;
    read_make_up(store, object, flat, shapes, body);
    read_motion(store, object, flat, body);
    return body;
}

void write_pose(Store& store, Id id, const Pose& pose, bool flat) {
    const Object& object = *store.find(id);
    const Rotation local =
        object.parent != 0 ? physics::reversed(store.parent_pose(object).rotation) * pose.rotation : pose.rotation;
    store.set(id, Slot::orientation, flat ? Angles{angles_of(local).yaw} : exact_angles_of(local));
    store.move_to(id, widen(pose.position));
}

void write_velocity(Store& store, Id id, Vec3 velocity, Vec3 spin, bool flat) {
    store.set(id, Slot::body_velocity, limited(velocity, top_speed * metre_of(flat)));
    store.set(id, Slot::spin, limited(spin, top_spin) / radians_a_degree);
}

void RigidBodies::refresh(const Store& store, const Object& object, RigidBody& body, bool flat) {
    const Hash stamp = stamp_of(store, object);
    if (stamp == 0 || stamp != body.make_up_stamp) {
        read_make_up(store, object, flat, shapes, body);
    }
    if (stamp == 0 || stamp != body.stamp || object.parent != 0) {
        read_motion(store, object, flat, body);
    }
    body.stamp = body.make_up_stamp = stamp;
}

void RigidBodies::refresh(const Store& store, RigidBody& body, bool flat) {
    refresh(store, *store.find(body.id), body, flat);
}

std::span<RigidBody> RigidBodies::update(const Store& store, bool flat) {
    // Those before `kept` are done, and those from `next` on are as the last update left them.
    std::size_t kept = 0;
    std::size_t next = 0;
    try {
        store.for_each_with(Slot::body, [&](const Object& object) {
            for (; next < all_.size() && all_[next].id < object.id; ++next) {
            }
            if (next == all_.size() || all_[next].id != object.id) {
                all_.insert(all_.begin() + static_cast<std::ptrdiff_t>(next), {.id = object.id});
            }
            if (kept != next) {
                all_[kept] = std::move(all_[next]);
            }
            ++next;
            refresh(store, object, all_[kept++], flat);
        });
    } catch (const Error&) {
        all_.clear();
        throw;
    }
    all_.resize(kept);
    return all_;
}

void RigidBodies::write(Store& store, RigidBody& body, const physics::Body& motion, bool flat) {
    const Object& object = store.pin(body.id);
    const Pose& pose = motion.pose;
    if (std::isfinite(length_squared(pose.position) + length_squared(pose.rotation.v) + pose.rotation.w)) {
        if (motion.mass.inertia.z > 0 && (!flat || object.parent != 0)) {
            write_pose(store, body.id, {pose * -body.centre, pose.rotation}, flat);
        } else {
            if (motion.mass.inertia.z > 0) {
                store.set(body.id, Slot::orientation, Angles{wrap_degrees(motion.angle / radians_a_degree) + 0.0});
            }
            store.move_to(body.id, widen(pose * -body.centre));
        }
    }
    write_velocity(store, body.id, motion.velocity, motion.spin, flat);
    store.set(body.id, Slot::still, static_cast<double>(body.still));
    store.set(body.id, Slot::island, body.island);
    store.set(body.id, Slot::asleep, body.island != 0);
    body.stamp = 0;
    body.make_up_stamp = body.make_up_stamp != 0 ? stamp_of(store, object) : 0;
}

std::optional<std::uint32_t> index_of(std::span<const RigidBody> bodies, const Object* object) {
    const auto found = std::ranges::lower_bound(bodies, object != nullptr ? object->id : 0, {}, &RigidBody::id);
    return object != nullptr && found != bodies.end() && found->id == object->id
               ? std::optional(static_cast<std::uint32_t>(found - bodies.begin()))
               : std::nullopt;
}

} // namespace tickyard::objects
