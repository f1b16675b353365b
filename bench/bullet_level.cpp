#include "bullet_level.h"

#include "course/layout/faces.h"

namespace tickyard::bench {

BulletLevel::BulletLevel(const course::Layout& layout, Form form, std::unique_ptr<btBroadphaseInterface> broad_phase)
    : broad_phase_(std::move(broad_phase)) {
    world_.setForceUpdateAllAabbs(false);
    if (form == Form::body_a_piece) {
        for (const course::Shape& shape : layout.shapes) {
            add_piece(shape);
        }
        return;
    }
    const CollisionMesh mesh = course::collision_mesh_of(layout.shapes);
    for (const Triangle& triangle : mesh.triangles()) {
        triangles_.addTriangle(to_bullet(triangle.a), to_bullet(triangle.b), to_bullet(triangle.c));
    }
    add(std::make_unique<btBvhTriangleMeshShape>(&triangles_, true));
}

void BulletLevel::add(std::unique_ptr<btCollisionShape> shape, const btTransform& place) {
    btCollisionObject& piece = *pieces_.emplace_back(std::make_unique<btCollisionObject>());
    piece.setCollisionShape(shapes_.emplace_back(std::move(shape)).get());
    piece.setWorldTransform(place);
    world_.addCollisionObject(&piece, btBroadphaseProxy::StaticFilter,
                              btBroadphaseProxy::CharacterFilter | btBroadphaseProxy::DefaultFilter);
}

void BulletLevel::add_piece(const course::Shape& shape) {
    if (shape.kind == course::ShapeKind::box) {
        add(std::make_unique<btBoxShape>(to_bullet(shape.size / 2)),
            btTransform(btQuaternion({0, 0, 1}, btRadians(shape.yaw)), to_bullet(shape.at + up * (shape.size.z / 2))));
        return;
    }
    auto hull = std::make_unique<btConvexHullShape>();
    course::for_each_face(shape, [&](const course::Face& face) {
        for (const Vec3 corner : face.corners) {
            hull->addPoint(to_bullet(corner));
        }
    });
    hull->optimizeConvexHull();
    hull->setMargin(0.001f);
    hull->recalcLocalAabb();
    add(std::move(hull));
}

} // namespace tickyard::bench
