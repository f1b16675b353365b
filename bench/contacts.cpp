// Every contact among 10,000 moving, turning boxes and spheres, on each tick.
#include "race.h"

#include "geometry/collider_set.h"
#include "tickyard/core/maths.h"
#include "tickyard/core/random.h"

#include <BulletCollision/CollisionDispatch/btSphereBoxCollisionAlgorithm.h>
#include <btBulletCollisionCommon.h>
#include <fmt/core.h>

#include <map>
#include <memory>

namespace tickyard::bench {
namespace {

constexpr std::size_t count = 10'000;
constexpr float side = 100;
constexpr std::size_t ticks = 30;

/// Both sides are given the same poses, worked out beforehand. They play them forwards and then backwards, so that
/// nothing ever jumps.
struct Swarm {
    /// A sphere has only an x, its radius.
    std::vector<Vec3> halves;
    std::vector<std::vector<Pose>> poses{ticks};

    Swarm() {
        Random random{1};
        const auto point = [&](float low, float high) {
            return Vec3{random.between(low, high), random.between(low, high), random.between(low, high)};
        };
        for (std::size_t body = 0; body < count; ++body) {
            halves.push_back(point(0.5f, 1.5f) * (body % 2 == 0 ? Vec3{1, 1, 1} : Vec3{1, 0, 0}));
            const Vec3 start = point(0, side);
            const Vec3 velocity = point(-3, 3);
            const Vec3 axis = normalised(point(-1, 1));
            const float angle = random.between(0, 360);
            for (std::size_t tick = 0; tick < ticks; ++tick) {
                const float seconds = static_cast<float>(tick) / 60;
                poses[tick].push_back({start + velocity * seconds, rotation_about(axis, angle + 90 * seconds)});
            }
        }
    }

    template <class Side>
    void play(Side& side_of_race) const {
        for (std::size_t tick = 0; tick < 2 * ticks; ++tick) {
            side_of_race.tick(poses[std::min(tick, 2 * ticks - 1 - tick)]);
        }
    }
};

using Depths = std::map<std::pair<int, int>, float>;

class Ours {
public:
    explicit Ours(const Swarm& swarm) : halves_(swarm.halves), colliders_(count) {
        for (std::size_t body = 0; body < count; ++body) {
            owners_.push_back({static_cast<ColliderId>(body)});
        }
    }

    void tick(const std::vector<Pose>& poses) {
        for (std::size_t body = 0; body < count; ++body) {
            const Vec3 half = halves_[body];
            colliders_[body] = {owners_[body].id,
                                half.y > 0 ? box_at(poses[body], half) : sphere_at(poses[body].position, half.x)};
        }
        set_.assign(colliders_);
        contacts_ = set_.contacts(owners_);
    }

    Depths depths() const {
        Depths all;
        for (const ColliderContact& each : contacts_) {
            all[{static_cast<int>(each.a), static_cast<int>(each.b)}] = each.contact.depth;
        }
        return all;
    }

private:
    std::vector<Vec3> halves_;
    std::vector<Collider> colliders_;
    std::vector<ContactOwner> owners_;
    ColliderSet set_;
    std::vector<ColliderContact> contacts_;
};

class Bullet {
public:
    Bullet(const Swarm& swarm, std::unique_ptr<btBroadphaseInterface> broad_phase)
        : broad_phase_(std::move(broad_phase)), bodies_(count) {
        for (std::size_t body = 0; body < count; ++body) {
            const Vec3 half = swarm.halves[body];
            if (half.y > 0) {
                shapes_.push_back(std::make_unique<btBoxShape>(btVector3(half.x, half.y, half.z)));
                shapes_.back()->setMargin(0);
            } else {
                shapes_.push_back(std::make_unique<btSphereShape>(half.x));
            }
            bodies_[body].setCollisionShape(shapes_.back().get());
            bodies_[body].setCollisionFlags(0);
            bodies_[body].setUserIndex(static_cast<int>(body));
            place(body, swarm.poses[0][body]);
            world_.addCollisionObject(&bodies_[body]);
        }
        dispatcher_.registerCollisionCreateFunc(SPHERE_SHAPE_PROXYTYPE, BOX_SHAPE_PROXYTYPE, &sphere_and_box_);
        box_and_sphere_.m_swapped = true;
        dispatcher_.registerCollisionCreateFunc(BOX_SHAPE_PROXYTYPE, SPHERE_SHAPE_PROXYTYPE, &box_and_sphere_);
    }

    void tick(const std::vector<Pose>& poses) {
        for (std::size_t body = 0; body < count; ++body) {
            place(body, poses[body]);
        }
        world_.performDiscreteCollisionDetection();
    }

    Depths depths() {
        Depths all;
        for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
            const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
            const int a = manifold.getBody0()->getUserIndex();
            const int b = manifold.getBody1()->getUserIndex();
            for (int point = 0; point < manifold.getNumContacts(); ++point) {
                float& depth = all[{std::min(a, b), std::max(a, b)}];
                depth = std::max(depth, -manifold.getContactPoint(point).getDistance());
            }
        }
        return all;
    }

private:
    void place(std::size_t body, const Pose& pose) {
        const auto [v, w] = pose.rotation;
        bodies_[body].setWorldTransform(
            btTransform(btQuaternion(v.x, v.y, v.z, w), btVector3(pose.position.x, pose.position.y, pose.position.z)));
    }

    static btDefaultCollisionConstructionInfo large_pools() {
        btDefaultCollisionConstructionInfo info;
        info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 8 * count;
        return info;
    }

    btDefaultCollisionConfiguration configuration_{large_pools()};
    /// Not its default for these two, and quicker.
    btSphereBoxCollisionAlgorithm::CreateFunc sphere_and_box_;
    btSphereBoxCollisionAlgorithm::CreateFunc box_and_sphere_;
    btCollisionDispatcher dispatcher_{&configuration_};
    std::unique_ptr<btBroadphaseInterface> broad_phase_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<btCollisionObject> bodies_;
    btCollisionWorld world_{&dispatcher_, broad_phase_.get(), &configuration_};
};

/// How many of one side's contacts, of those deep enough to be beyond doubt, the other lacks.
int missing(const Depths& from, const Depths& in) {
    return static_cast<int>(
        std::ranges::count_if(from, [&](const auto& each) { return each.second > 0.05f && !in.contains(each.first); }));
}

} // namespace

Result contacts() {
    const Swarm swarm;
    Ours ours(swarm);
    auto deferred_tree = std::make_unique<btDbvtBroadphase>();
    deferred_tree->m_deferedcollide = true;
    Bullet tree(swarm, std::make_unique<btDbvtBroadphase>());
    Bullet deferred(swarm, std::move(deferred_tree));
    Bullet sweep(swarm, std::make_unique<bt32BitAxisSweep3>(
                            btVector3(-9, -9, -9), btVector3(side + 9, side + 9, side + 9), count + 1, nullptr, true));

    ours.tick(swarm.poses[0]);
    const Depths wanted = ours.depths();
    for (Bullet* peer : {&tree, &deferred, &sweep}) {
        peer->tick(swarm.poses[0]);
        const Depths found = peer->depths();
        if (const int wrong = missing(wanted, found) + missing(found, wanted); wrong > 0 || wanted.empty()) {
            throw std::runtime_error(fmt::format("contacts: {} of {} differ from Bullet's", wrong, wanted.size()));
        }
    }
    return race(2 * ticks, [&] { swarm.play(ours); },
                {{"Bullet, dynamic tree", [&] { swarm.play(tree); }},
                 {"Bullet, dynamic tree, deferred", [&] { swarm.play(deferred); }},
                 {"Bullet, sweep and prune", [&] { swarm.play(sweep); }}});
}

} // namespace tickyard::bench
