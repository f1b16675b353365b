#include "objects/bodies/forces.h"

#include "objects/caches.h"
#include "objects/components/systems.h"

namespace tickyard::objects {
namespace {

/// In metres a second squared. A walker pushes as hard as its mass would weigh under this.
constexpr float walker_strength = 20;

/// A walker weighs on a body by no more than this many times the body's own mass. The solver knows nothing of the
/// walker's inertia, so with more a light body would be shot from under it.
constexpr float heaviest_rider = 2;

/// A dragged point closes on its target by this share of the way in a second, with at most this acceleration in metres
/// a second squared.
constexpr float drag_rate = 12;
constexpr float drag_strength = 400;

} // namespace

BodyForces::BodyForces(ScriptContext& context, std::span<const RigidBody> bodies) : context_(context), bodies_(bodies) {
    const Store& store = context.store;
    const bool flat = context.scripts.is_flat();
    const Vec3 below = -upwards(context.scripts);
    std::ranges::for_each(context.leans, [&](const Lean& each) { lean(each); });
    store.for_each_with(Slot::locomotion, [&](const Object& mover) {
        const Id ground = mover.raw(Slot::ground)["id"].get<Id>();
        if (const auto own = ground > 0 && body_with(ground) ? collider_of(store, mover, flat) : std::nullopt) {
            add_weight(ground, own->shape.centre + below * own->shape.reach(below), walker_mass(store, mover));
        }
    });
    for (const Collider& player : context.terrain.walkers()) {
        const float height = player.shape.reach(below);
        const float radius = 0.8f * player.shape.reach({1, 0, 0});
        const Convex foot = sphere_at(player.shape.centre + below * (height - 2 * radius), radius);
        const auto floor = context.space.colliders(body_layer).sweep(foot, below * (1.3f * radius), {body_layer});
        if (floor && dot(floor->hit.normal, below) < -0.5f) {
            add_weight(floor->id, floor->hit.point, usual_walker_mass);
        }
    }
    for (std::uint32_t index = 0; index < bodies.size(); ++index) {
        if (bodies[index].may_be_dragged && !store.find(bodies[index].id)->raw(Slot::dragged_to).is_nil()) {
            drag(index);
        }
    }
}

std::optional<std::uint32_t> BodyForces::body_with(Id part) const {
    const Object* object = context_.store.find(part);
    return index_of(bodies_, object != nullptr ? body_of(context_.store, *object) : nullptr);
}

void BodyForces::add(std::uint32_t body, Vec3 force, Vec3 point, Vec3 torque) {
    Load& load = loads_[body];
    load.force += force;
    load.torque += torque + cross(point - bodies_[body].motion.pose.position, force);
}

void BodyForces::add_weight(Id part, Vec3 feet, float mass) {
    const std::optional<std::uint32_t> index = body_with(part);
    const auto floor =
        index ? collider_of(context_.store, *context_.store.find(part), context_.scripts.is_flat()) : std::nullopt;
    if (floor) {
        const physics::Body& body = bodies_[*index].motion;
        const float weight = std::min(mass, heaviest_rider * body.mass.amount) * body.gravity;
        add(*index, upwards(context_.scripts) * -weight, nearest_in(floor->shape, feet));
    }
}

void BodyForces::lean(const Lean& lean) {
    const std::optional<std::uint32_t> index = body_with(lean.on);
    const bool flat = context_.scripts.is_flat();
    const auto touched = index ? collider_of(context_.store, *context_.store.find(lean.on), flat) : std::nullopt;
    if (!touched) {
        return;
    }
    const physics::Body& body = bodies_[*index].motion;
    Vec3 point = nearest_in(touched->shape, lean.from);
    // Level with its centre of mass, so that a crate slides and only a tall thing tips.
    if (const Vec3 above = upwards(context_.scripts); body.gravity != 0 && std::abs(dot(lean.way, above)) < 0.7f) {
        point -= above * dot(point - body.pose.position, above);
    }
    const float wanted = (lean.speed - dot(body.velocity_at(point), lean.way)) * body.mass_along(lean.way, point) /
                         static_cast<float>(context_.dt());
    add(*index, lean.way * std::clamp(wanted, 0.0f, lean.mass * walker_strength * metre_of(flat)), point);
}

void BodyForces::lean_ahead(const Convex& shape, Vec3 velocity, float reach) {
    const auto first =
        velocity != Vec3{}
            ? context_.space.colliders(body_layer).sweep(shape, normalised(velocity) * reach, {body_layer})
            : std::nullopt;
    if (first) {
        const Vec3 above = upwards(context_.scripts);
        const Vec3 way = normalised(above * dot(first->hit.normal, above) - first->hit.normal);
        if (way != Vec3{}) {
            lean({first->id, shape.centre, way, dot(velocity, way), usual_walker_mass});
        }
    }
}

void BodyForces::drag(std::uint32_t index) {
    Store& store = context_.store;
    const Object& object = store.pin(bodies_[index].id);
    const physics::Body& body = bodies_[index].motion;
    const bool flat = context_.scripts.is_flat();
    const auto seconds = static_cast<float>(context_.dt());
    const Vec3 grip = store.world_pose(object) * store.point(object, Slot::grip);
    Vec3 change = (store.point(object, Slot::dragged_to) - grip) * std::min(drag_rate, 1 / seconds) -
                  body.velocity_at(grip) + upwards(context_.scripts) * (body.gravity * seconds);
    change = flat ? level(change) : change;
    const float acceleration = std::min(length(change) / seconds, drag_strength * metre_of(flat));
    const Vec3 way = normalised(change);
    // It is kept from swinging for long.
    constexpr float steadying = 6;
    const Vec3 inertia = body.mass.inertia;
    add(index, way * (acceleration * body.mass_along(way, grip)), grip,
        body.spin *
            (-std::min(steadying, 1 / seconds) * (flat ? inertia.z : std::min({inertia.x, inertia.y, inertia.z}))));
    const double left = std::max(object.raw(Slot::drag_time).number() - context_.dt(), 0.0);
    store.set(object.id, Slot::drag_time, left);
    if (left == 0) {
        store.set(object.id, Slot::dragged_to, {});
    }
}

void apply_impulse(ScriptContext& context, const Object& body, Vector impulse, std::optional<Vec3> point) {
    const bool flat = context.scripts.is_flat();
    const physics::Body motion = read_body(context.store, body, flat, context.caches.bodies.shapes).motion;
    const auto in_plane = [&](Vec3 a) { return flat ? level(a) : a; };
    const Vec3 push = in_plane(impulse.narrow());
    const Vec3 arm = in_plane(point.value_or(motion.pose.position) - motion.pose.position);
    write_velocity(context.store, body.id, motion.velocity + motion.velocity_from(push),
                   motion.spin + motion.spin_from(cross(arm, push)), flat);
}

} // namespace tickyard::objects
