#pragma once

#include "course/layout/layout.h"

#include <btBulletCollisionCommon.h>

namespace tickyard::bench {

inline btVector3 to_bullet(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// A layout's shapes in a Bullet collision world.
class BulletLevel {
public:
    enum class Form : std::uint8_t { body_a_piece, one_mesh };

    BulletLevel(const course::Layout& layout, Form form, std::unique_ptr<btBroadphaseInterface> broad_phase);

    btCollisionWorld& world() { return world_; }

private:
    void add(std::unique_ptr<btCollisionShape> shape, const btTransform& place = btTransform::getIdentity());
    void add_piece(const course::Shape& shape);

    btTriangleMesh triangles_;
    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btCollisionObject>> pieces_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    std::unique_ptr<btBroadphaseInterface> broad_phase_;
    btCollisionWorld world_{&dispatcher_, broad_phase_.get(), &configuration_};
};

} // namespace tickyard::bench
