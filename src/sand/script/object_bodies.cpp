#include "sand/script/object_bodies.h"

#include "objects/bodies/forces.h"
#include "sand/script/sand_environment.h"
#include "sim/flat.h"

namespace tickyard::sand {
namespace {

using objects::Slot;

/// The most that a liquid lifts a body that is wholly in it by, in times its own weight. More would shoot a light one
/// out of a pool.
constexpr float strongest_lift = 3;

/// The share of its velocity that a body loses in a second, in a liquid as dense as itself.
constexpr float liquid_drag = 5;

Area cells_round(const Bounds& bounds, const Atoms& atoms) {
    const Vec3 most = in_plane(atoms.area().high.corner());
    const auto cell = [&](Vec3 point) { return cell_at(flat(min(max(point, {}), most))); };
    return Area{cell(bounds.low), cell(bounds.high) + Cell{1, 1}}.within(atoms.area());
}

/// It is not in the grid, so the liquid that it would displace is still there to be weighed.
void add_buoyancy(objects::BodyForces& forces, std::uint32_t index, const World& world) {
    const objects::RigidBody& body = forces.bodies()[index];
    const physics::Body& motion = body.motion;
    const Pose inwards = inverse(motion.pose);
    int area = 0;
    int sunk = 0;
    float displaced = 0;
    Vec3 moment;
    const Area cells = cells_round(body.bounds, world.state.atoms);
    if (count_in(world.state.atoms, cells, [](Atom atom) { return is_liquid(atom.code); }) == 0) {
        return;
    }
    cells.for_each([&](Cell cell) {
        const Vec3 point = in_plane(cell.centre());
        if (std::ranges::none_of(body.shapes,
                                 [&](const physics::Shape& shape) { return covers(shape, inwards * point, 1e-3f); })) {
            return;
        }
        ++area;
        if (const Code code = world.state.atoms.code(cell); is_liquid(code)) {
            ++sunk;
            displaced += world.materials()[code].density;
            moment += (point - motion.pose.position) * world.materials()[code].density;
        }
    });
    if (displaced > 0) {
        const float felt = std::min(displaced, strongest_lift * motion.mass.amount * static_cast<float>(sunk) /
                                                   static_cast<float>(area));
        const float drag = liquid_drag * felt / motion.mass.amount;
        forces.add(index, {0, -felt * motion.gravity, 0}, motion.pose.position + moment / displaced);
        forces.add(index, motion.velocity * (-drag * motion.mass.amount), motion.pose.position,
                   motion.spin * (-drag * motion.mass.inertia.z));
    }
}

} // namespace

void list_obstacles(World& world, const objects::Store& store) {
    const Bounds level{{-1, -1, -infinity}, in_plane(world.state.atoms.area().high.corner()) + Vec3{1, 1, infinity}};
    world.obstacles.clear();
    store.for_each_with(Slot::collider, [&](const objects::Object& object) {
        const auto part = body_of(store, object) != nullptr ? collider_of(store, object, true) : std::nullopt;
        if (part && (part->layers & objects::body_layer) != 0 && part->shape.bounds().overlaps(level) &&
            length(part->shape.half) + part->shape.radius < 4 * largest_side) {
            world.obstacles.push_back(*part);
        }
    });
    world.obstacle_kicks.assign(world.obstacles.size(), {});
}

void pass_on_kicks(World& world, objects::ScriptContext& context) {
    // As much as a blast throws at full speed, in cells of water.
    constexpr float heaviest_thrown = 250;
    std::set<objects::Id> thrown;
    for (std::size_t index = 0; index < world.obstacles.size(); ++index) {
        const objects::Object* part = context.store.find(world.obstacles[index].id);
        const objects::Object* body = part != nullptr ? body_of(context.store, *part) : nullptr;
        if (const Vec2 kick = world.obstacle_kicks[index];
            body != nullptr && kick != Vec2{} && thrown.insert(body->id).second) {
            const float mass = std::min(context.store.number(*body, Slot::mass), heaviest_thrown);
            objects::apply_impulse(context, *body, objects::widen(in_plane(kick) * (0.7f * mass * tick_rate)),
                                   std::nullopt);
        }
    }
    world.obstacles.clear();
    world.obstacle_kicks.clear();
}

void SandEnvironment::push_bodies(objects::ScriptContext& /*context*/, objects::BodyForces& forces) {
    for (std::uint32_t index = 0; index < forces.bodies().size(); ++index) {
        const objects::RigidBody& body = forces.bodies()[index];
        Bounds reach = body.bounds;
        reach.add(body.motion.pose.position + body.motion.velocity / tick_rate);
        ground().add_in(cells_round(reach.grown(body.radius + 2), world_.state.atoms));
        add_buoyancy(forces, index, world_);
    }
    for (const Player& player : world_.state.players) {
        if (player.is_in_play()) {
            forces.lean_ahead(box_of(player.body.box.area, -1), {player.body.box.velocity.x * tick_rate, 0, 0}, 2.5f);
        }
    }
}

/// A crate is ground to a body, and so stops it. The crate then takes the blow or the weight, but goes little faster
/// than the body came.
void SandEnvironment::press_level(Vec3 point, Vec3 impulse, float speed) {
    const Vec2 way = flat(normalised(impulse));
    const float most_speed = std::max(speed, 0.0f) / tick_rate + strongest_lift * gravity;
    for (const float depth : {0.5f, 1.5f, 2.5f}) {
        const Vec2 inside = flat(point) + way * depth;
        const bool is_crate = length(inside) < 2 * largest_side && world_.state.atoms.at(cell_at(inside)).is_in_body();
        if (RigidBody* crate = is_crate ? world_.state.rigid.at(cell_at(inside)) : nullptr) {
            push(*crate, flat(point), way * std::min(length(impulse) / tick_rate, crate->shape->mass * most_speed));
            return;
        }
    }
}

} // namespace tickyard::sand
