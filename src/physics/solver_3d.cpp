// Bullet's sequential impulse solver, given bodies and contacts that last for one step.
#include "geometry/box_tree.h"
#include "geometry/collider_set.h"
#include "physics/bullet.h"
#include "physics/collide.h"
#include "physics/joint_rows.h"
#include "physics/solvers.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <deque>

namespace tickyard::physics {
namespace {

constexpr int fewest_iterations = 10;

/// In metres, the overlap that is left alone. With none, contacts at rest would be corrected on every step, and a stack
/// would sway.
constexpr float slop = 0.002f;

/// Every two shapes that may touch, in order. The second of each is dynamic.
std::vector<BoxTree::Pair> near_pairs(const World& world, std::span<const Shape> placed) {
    const auto is_dynamic = [&](std::uint32_t shape) { return world.bodies[placed[shape].body].is_dynamic(); };
    std::vector<Bounds> boxes;
    boxes.reserve(placed.size());
    for (const Shape& shape : placed) {
        boxes.push_back(bounds_of(shape).grown(contact_margin / 2));
    }
    BoxTree tree;
    tree.build(boxes);
    std::vector<BoxTree::Pair> pairs;
    for (std::uint32_t b = 0; b < placed.size(); ++b) {
        if (!is_dynamic(b)) {
            continue;
        }
        const std::ptrdiff_t first = std::ssize(pairs);
        tree.visit(boxes[b], {}, [&](std::uint32_t a) {
            if ((!is_dynamic(a) || placed[a].body < placed[b].body) && boxes[a].overlaps(boxes[b])) {
                pairs.push_back({a, b});
            }
        });
        std::sort(pairs.begin() + first, pairs.end());
        check_contact_count(pairs.size());
    }
    return pairs;
}

void find_contacts(World& world) {
    std::vector<Shape> placed;
    placed.reserve(world.shapes.size());
    for (const Shape& shape : world.shapes) {
        placed.push_back(physics::placed(world.bodies[shape.body].pose, shape));
    }
    for (const auto& [a, b] : near_pairs(world, placed)) {
        const std::size_t first = world.contacts.size();
        collide(placed[a], placed[b], world.contacts);
        for (Contact& contact : std::span(world.contacts).subspan(first)) {
            contact.key = key_of(placed[a].key, placed[b].key);
        }
        if (world.contacts.size() > first) {
            add_manifold(world, a, b, first);
        }
    }
}

/// Bullet starts only the normal impulses from the last step's. With friction and joints started too, a stack does not
/// creep and a chain does not stretch, so this reaches in between its setting up and its solving.
class Solver3d final : public btSequentialImpulseConstraintSolver {
public:
    Solver3d(World& world, float seconds) : world_(world) {
        settings_.m_timeStep = seconds;
        settings_.m_numIterations = iterations_for(world, fewest_iterations);
        settings_.m_solverMode = SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS;
        settings_.m_warmstartingFactor = 1;
        settings_.m_restitutionVelocityThreshold = 0;
        // Bodies that overlap are moved apart, and gain no speed by it.
        settings_.m_splitImpulsePenetrationThreshold = 0;
        settings_.m_splitImpulseTurnErp = 1;
        for (const Body& body : world.bodies) {
            add(body);
        }
        for (const Manifold& manifold : world.manifolds) {
            if (manifold.holds) {
                add(manifold);
            }
        }
    }

    void step() {
        std::vector<btCollisionObject*> bodies(bodies_.size());
        std::ranges::transform(bodies_, bodies.begin(), [](btRigidBody& each) { return &each; });
        std::vector<btPersistentManifold*> manifolds(manifolds_.size());
        std::ranges::transform(manifolds_, manifolds.begin(), [](btPersistentManifold& each) { return &each; });
        const auto body_count = static_cast<int>(bodies.size());
        const auto count = static_cast<int>(manifolds.size());
        m_tmpSolverContactConstraintPool.reserve(static_cast<int>(contacts_.size()));
        m_tmpSolverContactFrictionConstraintPool.reserve(2 * static_cast<int>(contacts_.size()));

        solveGroupCacheFriendlySetup(bodies.data(), body_count, manifolds.data(), count, nullptr, 0, settings_,
                                     nullptr);
        start_friction();
        std::ranges::for_each(world_.joints, [&](Joint& joint) { add(joint); });
        solveGroupCacheFriendlyIterations(bodies.data(), body_count, manifolds.data(), count, nullptr, 0, settings_,
                                          nullptr);
        read_impulses();
        solveGroupCacheFriendlyFinish(bodies.data(), body_count, settings_);
        for (std::size_t index = 0; index < bodies_.size(); ++index) {
            read(bodies_[index], world_.bodies[index]);
        }
    }

private:
    void add(const Body& body) {
        const float seconds = settings_.m_timeStep;
        btRigidBody::btRigidBodyConstructionInfo info(body.mass.amount, nullptr, nullptr, to_bullet(body.mass.inertia));
        info.m_startWorldTransform =
            btTransform(to_bullet(body.pose.rotation * body.mass.principal), to_bullet(body.pose.position));
        btRigidBody& made = bodies_.emplace_back(info);
        made.setLinearVelocity(to_bullet(body.velocity / (1 + seconds * body.damping)));
        made.applyCentralForce(to_bullet(body.force + down * (body.gravity * body.mass.amount)));
        // Bullet's friction overlooks a torque that it is given, so a body would slide under one.
        made.setAngularVelocity(
            to_bullet((body.spin + body.spin_from(body.torque * seconds)) / (1 + seconds * body.spin_damping)));
        if (const Vec3 inertia = body.mass.inertia; inertia != Vec3{inertia.z, inertia.z, inertia.z}) {
            made.setAngularVelocity(made.getAngularVelocity() + made.computeGyroscopicImpulseImplicit_Body(seconds));
        }
        made.setFlags(0);
        made.setCollisionFlags(body.is_dynamic() ? 0 : btCollisionObject::CF_KINEMATIC_OBJECT);
    }

    void read(btRigidBody& made, Body& body) const {
        if (body.is_dynamic()) {
            btTransform next;
            made.predictIntegratedTransform(settings_.m_timeStep, next);
            body.pose = {from_bullet(next.getOrigin()), from_bullet(next.getBasis()) * reversed(body.mass.principal)};
            body.velocity = from_bullet(made.getLinearVelocity());
            body.spin = from_bullet(made.getAngularVelocity());
        }
    }

    /// Bullet's normals point to a manifold's first body, so that is our `b`.
    void add(const Manifold& manifold) {
        const Shape& a = world_.shapes[manifold.a];
        const Shape& b = world_.shapes[manifold.b];
        const float threshold = bounce_threshold(world_, manifold, settings_.m_timeStep);
        btPersistentManifold& made = manifolds_.emplace_back(&bodies_[b.body], &bodies_[a.body], 0, infinity, infinity);
        made.setNumContacts(static_cast<int>(manifold.count));
        for (int index = 0; Contact & contact : world_.contacts_of(manifold)) {
            // One that will close its gap within the step hits now, and not half now and half in the next.
            const bool hits =
                manifold.approach > threshold && manifold.approach * settings_.m_timeStep > contact.distance;
            btManifoldPoint& point = made.getContactPoint(index++);
            point.m_positionWorldOnA = point.m_positionWorldOnB = to_bullet(contact.point);
            point.m_normalWorldOnB = to_bullet(contact.normal);
            point.m_distance1 =
                contact.distance > 0 && !hits ? contact.distance : std::min(contact.distance + slop, 0.0f);
            point.m_combinedFriction = friction_between(a, b);
            point.m_combinedRestitution = hits ? std::max(a.bounce, b.bounce) : 0;
            point.m_combinedRollingFriction = 0;
            point.m_appliedImpulse = contact.impulse;
            contacts_.push_back(&contact);
        }
    }

    void start(btSolverConstraint& row, float impulse) {
        btSolverBody& first = m_tmpSolverBodyPool[row.m_solverBodyIdA];
        btSolverBody& second = m_tmpSolverBodyPool[row.m_solverBodyIdB];
        row.m_appliedImpulse = impulse;
        first.internalApplyImpulse(row.m_contactNormal1 * first.internalGetInvMass(), row.m_angularComponentA, impulse);
        second.internalApplyImpulse(row.m_contactNormal2 * second.internalGetInvMass(), row.m_angularComponentB,
                                    impulse);
    }

    void for_each_contact(auto&& visit) {
        for (int index = 0; Contact * contact : contacts_) {
            btSolverConstraint& row = m_tmpSolverContactConstraintPool[index++];
            visit(*contact, row, std::span(&m_tmpSolverContactFrictionConstraintPool[row.m_frictionIndex], 2));
        }
    }

    void start_friction() {
        for_each_contact([&](const Contact& contact, btSolverConstraint& row, std::span<btSolverConstraint> friction) {
            // The solver skips the friction of a contact with no impulse at all, and so would not take this back.
            row.m_lowerLimit = 1e-12f;
            for (btSolverConstraint& each : friction) {
                start(each, dot(contact.friction, from_bullet(each.m_contactNormal1)));
            }
        });
    }

    void add(Joint& joint) {
        const Body& a = world_.bodies[joint.a];
        const Body& b = world_.bodies[joint.b];
        for (const JointRow& row : rows_of(joint, a, b, settings_.m_timeStep)) {
            m_orderNonContactConstraintPool.push_back(m_tmpSolverNonContactConstraintPool.size());
            btSolverConstraint& made = m_tmpSolverNonContactConstraintPool.expand(btSolverConstraint{});
            made.m_solverBodyIdA = bodies_[joint.b].getCompanionId();
            made.m_solverBodyIdB = bodies_[joint.a].getCompanionId();
            made.m_contactNormal1 = to_bullet(row.linear);
            made.m_contactNormal2 = to_bullet(-row.linear);
            made.m_relpos1CrossNormal = to_bullet(row.turn_b);
            made.m_relpos2CrossNormal = to_bullet(-row.turn_a);
            made.m_angularComponentA = to_bullet(b.spin_from(row.turn_b));
            made.m_angularComponentB = to_bullet(a.spin_from(-row.turn_a));
            made.m_jacDiagABInv = 1 / (coupling(row, row, a, b) + row.softness);
            made.m_cfm = row.softness * made.m_jacDiagABInv;
            const float speed = speed_of(made.m_solverBodyIdA, made.m_contactNormal1, made.m_relpos1CrossNormal) +
                                speed_of(made.m_solverBodyIdB, made.m_contactNormal2, made.m_relpos2CrossNormal);
            made.m_rhs = (row.target - speed) * made.m_jacDiagABInv;
            made.m_lowerLimit = row.low;
            made.m_upperLimit = row.high;
            made.m_overrideNumSolverIterations = settings_.m_numIterations;
            start(made, std::clamp(joint.impulses.at(row.slot), row.low, row.high));
            rows_.emplace_back(&joint, row.slot);
        }
    }

    /// Before any impulse.
    float speed_of(int index, const btVector3& linear, const btVector3& turn) const {
        const btSolverBody& body = m_tmpSolverBodyPool[index];
        return linear.dot(body.m_linearVelocity + body.m_externalForceImpulse) + turn.dot(body.m_angularVelocity);
    }

    void read_impulses() {
        for_each_contact([](Contact& contact, const btSolverConstraint& row, std::span<btSolverConstraint> friction) {
            contact.impulse = row.m_appliedImpulse;
            contact.friction = from_bullet(friction[0].m_contactNormal1 * friction[0].m_appliedImpulse +
                                           friction[1].m_contactNormal1 * friction[1].m_appliedImpulse);
        });
        std::size_t index = 0;
        for (Joint& joint : world_.joints) {
            joint.impulses = {};
            Vec3 sum;
            for (; index < rows_.size() && rows_[index].first == &joint; ++index) {
                const btSolverConstraint& row = m_tmpSolverNonContactConstraintPool[static_cast<int>(index)];
                joint.impulses.at(rows_[index].second) = row.m_appliedImpulse;
                sum += from_bullet(row.m_contactNormal1 * row.m_appliedImpulse);
            }
            joint.load = length(sum) / settings_.m_timeStep;
        }
        // They belong to no joint of Bullet's, which it would write them back to.
        m_tmpSolverNonContactConstraintPool.resizeNoInitialize(0);
    }

    World& world_;
    btContactSolverInfo settings_;
    std::deque<btRigidBody> bodies_;
    std::deque<btPersistentManifold> manifolds_;
    /// In the order of the solver's rows.
    std::vector<Contact*> contacts_;
    std::vector<std::pair<const Joint*, std::size_t>> rows_;
};

} // namespace

void step_3d(World& world, float seconds, ContactFilter filter) {
    const std::vector<Contact> last = std::exchange(world.contacts, {});
    world.contacts.reserve(last.size() + last.size() / 4);
    world.manifolds.clear();
    find_contacts(world);
    prepare_contacts(world, last, seconds, filter);
    Solver3d(world, seconds).step();
}

} // namespace tickyard::physics
