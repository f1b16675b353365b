// The objects' properties are the whole truth about where bodies are and how they move. Each tick reads those that are
// awake into a `physics::World`, with their joints and the ground near them, steps that, and writes them back.
#include "objects/bodies/bodies.h"

#include "objects/bodies/tunnelling.h"
#include "objects/caches.h"
#include "objects/components/pushing.h"
#include "objects/components/systems.h"
#include "tickyard/core/maths.h"

namespace tickyard::objects {
namespace {

using Of = ShapeRole::Of;

/// An island sleeps once no part of it has gone faster than this, in metres a second, for this many seconds.
constexpr float resting_speed = 0.03f;
constexpr float resting_time = 0.5f;

/// In metres. A body that is further than this into a one-way platform is on its way through.
constexpr float one_way_depth = 0.05f;

/// The solvers take steps of no more than a sixtieth of a second, and shorter ones while a solid moves fast.
constexpr float steps_a_second = 60;
constexpr int most_steps_for_solids = 8;

std::span<RigidBody> read_bodies(ScriptContext& context) try {
    return context.caches.bodies.update(context.store, context.scripts.is_flat());
} catch (const Error& error) {
    // No script is running, so the line can only be guessed.
    throw Error(context.scripts.guess_place("body"), error.what(), error.hint());
}

class BodyTick {
public:
    BodyTick(ScriptContext& context, Environment& environment, std::span<RigidBody> bodies, const BodyForces& forces)
        : context_(context), environment_(environment), store_(context.store), flat_(context.scripts.is_flat()),
          seconds_(static_cast<float>(context.dt())), bodies_(bodies), forces_(forces),
          joints_(read_joints(context, bodies)), ground_(context),
          islands_(bodies, joints_, forces, ground_, seconds_, flat_) {}

    BodyEvents run() && {
        Impulses last = wake();
        if (islands_.awake().empty()) {
            context_.state.awake_impulses = {};
            return {};
        }
        add_bodies();
        add_joints(last);
        const int steps = step_count();
        rescale(last, seconds_ / static_cast<float>(steps));
        start_from(last);
        for (int step = 0; step < steps; ++step) {
            physics::step(world_, last.seconds, [&](const physics::Manifold& each) { return collides(each); });
            take_contacts();
        }
        last.contacts = std::move(world_.contacts);
        last.joints = write_joints();
        prevent_tunnelling(context_, bodies_, moves_, islands_, ground_, joints_, joined_);
        write_bodies(last);
        context_.state.awake_impulses = SharedImpulses(std::move(last));
        for (const auto& [pair, impact] : impacts_) {
            events_.impacts.push_back(impact);
        }
        return std::move(events_);
    }

private:
    /// Returns the impulses that the bodies which are now awake had.
    Impulses wake() {
        ObjectState& state = context_.state;
        for (const std::uint32_t index : islands_.awake()) {
            if (RigidBody& body = bodies_[index]; std::exchange(body.island, 0) != 0) {
                body.still = 0;
                store_.set(body.id, Slot::island, 0);
                state.sleepers.value = -1;
            }
        }
        Impulses last = *state.awake_impulses;
        const std::ptrdiff_t sleepers = std::ssize(bodies_) - std::ssize(islands_.awake());
        if (std::exchange(state.sleepers.value, sleepers) != sleepers) {
            Impulses asleep = *state.asleep_impulses;
            rescale(last, asleep.seconds > 0 ? asleep.seconds : last.seconds);
            hand_over(store_, false, asleep, last);
            state.asleep_impulses =
                sleepers > 0 && asleep.seconds > 0 ? SharedImpulses(std::move(asleep)) : SharedImpulses();
        }
        return last;
    }

    void add_bodies() {
        std::vector<Bounds> boxes(bodies_.size());
        for (const std::uint32_t index : islands_.awake()) {
            boxes[index] = islands_.reaches()[index];
        }
        ground_.add_to(world_, roles_, boxes, islands_.tree());
        first_body_ = static_cast<std::uint32_t>(world_.bodies.size());
        // The moves point into it.
        world_.bodies.reserve(first_body_ + islands_.awake().size() + joints_.size());
        world_.shapes.reserve(world_.shapes.size() + islands_.awake().size());
        moves_.resize(bodies_.size());
        restless_.resize(bodies_.size());
        for (const std::uint32_t index : islands_.awake()) {
            const RigidBody& body = bodies_[index];
            for (std::size_t part = 0; part < body.shapes.size(); ++part) {
                world_.shapes.emplace_back(body.shapes[part]).body = static_cast<std::uint32_t>(world_.bodies.size());
                roles_.push_back({Of::body, body.layers[part], body.id, body.mask, body.motion.mass.amount});
            }
            moves_[index].end = &world_.bodies.emplace_back(body.motion);
        }
        for (const auto& [index, load] : forces_.loads()) {
            moves_[index].end->force += load.force;
            moves_[index].end->torque += load.torque;
            restless_[index] = true;
        }
    }

    std::uint32_t place_of(std::uint32_t body) const {
        return static_cast<std::uint32_t>(moves_[body].end - world_.bodies.data());
    }

    static const JointMemory* memory_of(const Impulses& last, Id id) {
        const auto found = std::ranges::lower_bound(last.joints, id, {}, &JointMemory::id);
        return found != last.joints.end() && found->id == id ? &*found : nullptr;
    }

    /// One whose other end is in no body is joined to a stand-in, which goes as that end has gone since the last tick.
    void add_stand_in(const BodyJoint& each, const JointMemory* last, physics::Joint& joint) {
        const Convex now = box_at(each.other_pose, {});
        Convex from = now;
        if (last != nullptr && length(last->position - now.centre) <= longest_scripted_step(context_.scripts)) {
            from = {last->position, {last->right, last->ahead, cross(last->right, last->ahead)}};
        }
        joint.a = static_cast<std::uint32_t>(world_.bodies.size());
        physics::Body& end = world_.bodies.emplace_back(moving_between(from, now, seconds_));
        const float turned = length(end.spin) * seconds_ / physics::radians_a_degree;
        end.pose.rotation = rotation_about(normalised(end.spin), -turned) * each.other_pose.rotation;
        end.angle = heading_of(end.pose.rotation * Vec3{0, 1, 0}) * physics::radians_a_degree;
        restless_[each.body] = restless_[each.body] || end.velocity != Vec3{} || turned > 1e-3f;
    }

    void add_joints(const Impulses& last) {
        std::erase_if(joints_, [&](const BodyJoint& each) { return moves_[each.body].end == nullptr; });
        for (const BodyJoint& each : joints_) {
            physics::Joint& joint = world_.joints.emplace_back(each.joint);
            joint.b = place_of(each.body);
            each.other ? void(joint.a = place_of(*each.other)) : add_stand_in(each, memory_of(last, each.id), joint);
            if (const Id other = each.other ? bodies_[*each.other].id : each.to; !each.collides && other != 0) {
                joined_.insert({{bodies_[each.body].id, other}, {other, bodies_[each.body].id}});
            }
            moves_[each.body].touches = moves_[each.other.value_or(each.body)].touches = true;
            const float speed = motor_speed_of(joint, world_.bodies[joint.a], world_.bodies[joint.b], flat_, seconds_);
            restless_[each.body] =
                restless_[each.body] || (joint.motor > 0 && std::abs(speed) > std::abs(joint.speed) / 2);
        }
    }

    void start_from(Impulses& last) {
        world_.contacts = std::move(last.contacts);
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            if (const JointMemory* memory = memory_of(last, joints_[index].id)) {
                std::ranges::copy(memory->impulses, world_.joints[index].impulses.begin());
            }
        }
    }

    int step_count() const {
        float travel = 0;
        for (const physics::Shape& shape : world_.shapes) {
            if (const physics::Body& solid = world_.bodies[shape.body]; shape.body > 0 && shape.body < first_body_) {
                const Bounds box = bounds_of(shape);
                const Vec3 corner = max(-box.low, box.high);
                travel = std::max(travel,
                                  length(solid.velocity) + length(solid.spin) * length(flat_ ? level(corner) : corner));
            }
        }
        float thinnest = infinity;
        for (const physics::Shape& shape : travel > 0 ? std::span(world_.shapes) : std::span<const physics::Shape>()) {
            thinnest = shape.body >= first_body_ ? std::min(thinnest, inner_sphere(shape, flat_).radius) : thinnest;
        }
        const float for_solids = std::min<float>(travel * seconds_ / std::max(thinnest, 1e-6f), most_steps_for_solids);
        return static_cast<int>(std::ceil(std::max({for_solids, seconds_ * steps_a_second - 0.01f, 1.0f})));
    }

    bool collides(const physics::Manifold& manifold) const {
        const bool a_is_body = roles_[manifold.a].of == Of::body;
        const ShapeRole& body = roles_[a_is_body ? manifold.a : manifold.b];
        const ShapeRole& other = roles_[a_is_body ? manifold.b : manifold.a];
        if (other.of != Of::level && ((body.mask & other.layers) == 0 || (other.mask & body.layers) == 0 ||
                                      joined_.contains({body.root, other.root}))) {
            return false;
        }
        const float above = dot(manifold.normal, upwards(context_.scripts)) * (a_is_body ? -1.0f : 1.0f);
        if (other.of == Of::walker) {
            // One who stands on a body rides it, and one who is lighter is pushed aside.
            const bool has_gravity =
                world_.bodies[world_.shapes[a_is_body ? manifold.a : manifold.b].body].gravity != 0;
            if ((above < -0.7f && has_gravity) || (body.mass > other.mass && (other.layers & solid_layer) == 0) ||
                !store_.flag(*store_.find(body.root), Slot::body_solid)) {
                return false;
            }
        }
        const float landing = one_way_depth * world_.metre + manifold.approach * seconds_;
        return (other.layers & one_way_layer) == 0 ||
               (above > 0.7f && (manifold.was_touching || -manifold.distance <= landing));
    }

    /// Notes what each body touches and has hit, and keeps only the contacts that held.
    void take_contacts() {
        std::size_t kept = 0;
        for (const physics::Manifold& manifold : world_.manifolds) {
            if (!manifold.holds) {
                continue;
            }
            for (const auto& [own, other] : {std::pair(manifold.a, manifold.b), std::pair(manifold.b, manifold.a)}) {
                if (roles_[own].of == Of::body) {
                    const std::uint32_t index = islands_.awake()[world_.shapes[own].body - first_body_];
                    const std::uint32_t others_body = world_.shapes[other].body;
                    moves_[index].touches = true;
                    if (roles_[other].of == Of::walker || (others_body > 0 && others_body < first_body_)) {
                        restless_[index] = true;
                    }
                }
            }
            note_blow(manifold);
            for (const physics::Contact& contact : world_.contacts_of(manifold)) {
                if (is_sane(contact)) {
                    world_.contacts[kept++] = contact;
                }
            }
        }
        world_.contacts.resize(kept);
    }

    void note_blow(const physics::Manifold& manifold) {
        const auto [a, b] = std::minmax(roles_[manifold.a].root, roles_[manifold.b].root);
        const bool is_impact = manifold.approach > physics::least_impact_speed * world_.metre && listens_;
        if (!is_impact && a != 0) {
            return;
        }
        const std::span<const physics::Contact> contacts = world_.contacts_of(manifold);
        float impulse = 0;
        Vec3 sum;
        for (const physics::Contact& contact : contacts) {
            impulse += contact.impulse;
            sum += contact.point * contact.impulse;
        }
        if (!(impulse > 1e-9f && impulse < 1e15f)) {
            return;
        }
        if (a == 0) {
            const Vec3 inwards = roles_[manifold.a].root == 0 ? -manifold.normal : manifold.normal;
            environment_.press_level(sum / impulse, inwards * impulse, manifold.approach);
        }
        if (is_impact) {
            impacts_.try_emplace({a, b}, BodyEvents::Impact{b, a, 0, sum / impulse}).first->second.impulse += impulse;
        }
    }

    std::vector<JointMemory> write_joints() {
        std::vector<JointMemory> memories;
        for (std::size_t index = 0; index < joints_.size(); ++index) {
            const BodyJoint& each = joints_[index];
            const physics::Joint& joint = world_.joints[index];
            const Convex end = box_at(each.other_pose, {});
            JointMemory memory{
                each.id, {joint.impulses.begin(), joint.impulses.end()}, end.centre, end.axes[0], end.axes[1]};
            if (write_joint(store_, each.id, joint, world_)) {
                events_.breaks.push_back(each.id);
                restless_[each.body] = true;
            } else if (is_sane(memory)) {
                memories.push_back(std::move(memory));
            }
        }
        return memories;
    }

    bool is_still(std::uint32_t index) const {
        const RigidBody& body = bodies_[index];
        const physics::Body& end = *moves_[index].end;
        const float speed = length(end.velocity) + length(end.spin) * std::max(body.radius, 0.1f * world_.metre);
        const float drift = length(end.pose.position - body.motion.pose.position) / seconds_;
        const bool is_falling = !moves_[index].touches && (end.gravity != 0 || end.force != Vec3{});
        return body.may_sleep && !restless_[index] && !is_falling &&
               std::max(speed, drift) < resting_speed * world_.metre;
    }

    void write_bodies(Impulses& impulses) {
        std::vector<bool> stays_awake(bodies_.size());
        for (const std::uint32_t index : islands_.awake()) {
            RigidBody& body = bodies_[index];
            body.still = is_still(index) ? std::min(body.still + seconds_, resting_time) : 0;
            if (body.still < resting_time) {
                stays_awake[islands_.island_of(index)] = true;
            }
        }
        // A child's pose counts from its parent's, so the parent is written first.
        std::vector<std::pair<int, std::uint32_t>> order;
        for (const std::uint32_t index : islands_.awake()) {
            int depth = 0;
            for (Id id = store_.find(bodies_[index].id)->parent; id != 0; id = store_.find(id)->parent) {
                ++depth;
            }
            order.emplace_back(depth, index);
        }
        if (!std::ranges::is_sorted(order)) {
            std::ranges::sort(order);
        }
        std::vector<std::uint32_t> sleepers;
        for (const auto& [depth, index] : order) {
            physics::Body& end = *moves_[index].end;
            if (!stays_awake[islands_.island_of(index)]) {
                end.velocity = end.spin = {};
                // Any name will do until the island's hash is known.
                bodies_[index].island = 1;
                sleepers.push_back(index);
            }
            RigidBodies::write(store_, bodies_[index], end, flat_);
        }
        if (!sleepers.empty()) {
            put_to_sleep(sleepers, impulses);
        }
    }

    void put_to_sleep(std::span<const std::uint32_t> sleepers, Impulses& impulses) {
        std::map<std::uint32_t, Hash> sums;
        for (const std::uint32_t index : sleepers) {
            context_.caches.bodies.refresh(store_, bodies_[index], flat_);
            sums[islands_.island_of(index)] += islands_.hash_of(index);
        }
        for (const std::uint32_t index : sleepers) {
            store_.set(bodies_[index].id, Slot::island, Islands::name_for(sums[islands_.island_of(index)]));
        }
        ObjectState& state = context_.state;
        Impulses asleep = *state.asleep_impulses;
        rescale(asleep, impulses.seconds);
        hand_over(store_, true, impulses, asleep);
        state.asleep_impulses = SharedImpulses(std::move(asleep));
        state.sleepers.value += std::ssize(sleepers);
    }

    ScriptContext& context_;
    Environment& environment_;
    Store& store_;
    const bool flat_;
    const float seconds_;
    const bool listens_ = !context_.scripts.components_with(Hook::on_impact).empty();
    std::span<RigidBody> bodies_;
    const BodyForces& forces_;
    std::vector<BodyJoint> joints_;
    Ground ground_;
    Islands islands_;

    /// Its bodies are the still ground, the solids that move, the bodies that are awake, and then joints' stand-ins.
    physics::World world_{.flat = flat_, .metre = metre_of(flat_)};
    std::uint32_t first_body_ = 0;
    /// One for each of its shapes.
    std::vector<ShapeRole> roles_;
    JoinedPairs joined_;
    /// One for each of `bodies_`. A restless one may not sleep, however still it is.
    std::vector<BodyMove> moves_;
    std::vector<bool> restless_;
    std::map<std::pair<Id, Id>, BodyEvents::Impact> impacts_;
    BodyEvents events_;
};

} // namespace

BodyEvents run_bodies(ScriptContext& context, Environment& environment) {
    const std::span<RigidBody> bodies = read_bodies(context);
    if (bodies.empty()) {
        context.state.awake_impulses = context.state.asleep_impulses = {};
        context.state.sleepers.value = 0;
    }
    // So little time would be lost in rounding.
    if (bodies.empty() || context.dt() < 1e-5) {
        return {};
    }
    BodyForces forces(context, bodies);
    environment.push_bodies(context, forces);
    BodyEvents events = BodyTick(context, environment, bodies, forces).run();
    if (context.state.sleepers.value < std::ssize(bodies) && !context.store.ids_with(Slot::locomotion).empty()) {
        Pushing(context).follow_moved_solids(body_layer);
    }
    return events;
}

} // namespace tickyard::objects
