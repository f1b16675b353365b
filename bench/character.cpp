// The modern profile's mover against Bullet's kinematic character controller.
#include "bullet_level.h"
#include "race.h"
#include "wander.h"

#include "course/movement/mover.h"
#include "tickyard/core/maths.h"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <fmt/core.h>

#include <stdexcept>

namespace tickyard::bench {
namespace {

/// The yard with a body a piece, and a capsule of our size that walks it. No dynamics world is stepped: only the
/// controller and the broad phase run.
class BulletYard {
public:
    BulletYard(const Yard& yard, std::unique_ptr<btBroadphaseInterface> broad_phase)
        : tuning_(yard.layout().tuning),
          level_(yard.layout(), BulletLevel::Form::body_a_piece, std::move(broad_phase)) {
        world_.getPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
        ghost_.setCollisionShape(&capsule_);
        ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        world_.addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter, btBroadphaseProxy::StaticFilter);
    }

    Vec3 walk(const Wander& wander) {
        btKinematicCharacterController controller(&ghost_, &capsule_, tuning_.step, {0, 0, 1});
        controller.setGravity({0, 0, -tuning_.gravity});
        controller.setMaxSlope(btRadians(tuning_.slope));
        ghost_.setWorldTransform(
            btTransform(btQuaternion::getIdentity(), to_bullet(wander.start + up * (tuning_.height / 2))));
        Vec3 velocity;
        for (const Vec3 direction : wander.directions) {
            for (int tick = 0; tick < tuning_.rate; ++tick) {
                velocity = approach(velocity, direction * tuning_.run, tuning_.accel * tuning_.dt());
                world_.updateSingleAabb(&ghost_);
                world_.computeOverlappingPairs();
                controller.setWalkDirection(to_bullet(velocity * tuning_.dt()));
                controller.updateAction(&world_, tuning_.dt());
            }
        }
        const btVector3& centre = ghost_.getWorldTransform().getOrigin();
        return {centre.x(), centre.y(), centre.z() - tuning_.height / 2};
    }

private:
    const course::Tuning& tuning_;
    btCapsuleShapeZ capsule_{tuning_.radius, tuning_.height - 2 * tuning_.radius};
    btPairCachingGhostObject ghost_;
    btGhostPairCallback ghost_pairs_;
    BulletLevel level_;
    btCollisionWorld& world_ = level_.world();
};

/// Two controllers slide and step by different rules, so long wanders part. Short walks must mostly end together, and
/// by a margin that ignoring the obstacles would not reach.
void compare(const Yard& yard, BulletYard& bullet) {
    int together = 0;
    int hindered = 0;
    int hindered_together = 0;
    const std::vector<Wander> walks = make_wanders(yard, 500, 1);
    for (const Wander& walk : walks) {
        const Vec3 ours = walk_ours(yard, walk);
        const float apart = length(ours - bullet.walk(walk));
        const float off_course = length(ours - walk.start - walk.directions.front() * 5.6f);
        together += apart < 0.5f ? 1 : 0;
        hindered += off_course > 1 ? 1 : 0;
        hindered_together += off_course > 1 && apart < off_course / 2 ? 1 : 0;
    }
    if (together * 100 < 80 * static_cast<int>(walks.size()) || hindered_together * 100 < 60 * hindered) {
        throw std::runtime_error(
            fmt::format("Bullet agrees on only {} of {} walks, and {} of the {} that met something", together,
                        walks.size(), hindered_together, hindered));
    }
}

} // namespace

Result character() {
    const Yard yard;
    BulletYard sweep(yard, std::make_unique<btAxisSweep3>(btVector3(-70, -70, -10), btVector3(70, 70, 20)));
    BulletYard tree(yard, std::make_unique<btDbvtBroadphase>());
    compare(yard, sweep);
    compare(yard, tree);

    const std::vector<Wander> wanders = make_wanders(yard);
    const auto wandering = [&wanders](auto walk) {
        return [&wanders, walk] {
            for (const Wander& wander : wanders) {
                keep(walk(wander).x);
            }
        };
    };
    const std::string version = fmt::format("Bullet {}.{}", btGetVersion() / 100, btGetVersion() % 100);
    return race(steps_in(yard, wanders), wandering([&](const Wander& wander) { return walk_ours(yard, wander); }),
                {{version + ", sweep and prune", wandering([&](const Wander& wander) { return sweep.walk(wander); })},
                 {version + ", dynamic tree", wandering([&](const Wander& wander) { return tree.walk(wander); })}});
}

} // namespace tickyard::bench
