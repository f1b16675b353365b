// Comes before Bullet's own headers, and converts to and from its types.
#pragma once

#include <bullet_maths.h>

#include <LinearMath/btTransform.h>

namespace tickyard::physics {

inline btVector3 to_bullet(Vec3 a) {
    return {a.x, a.y, a.z};
}

inline btQuaternion to_bullet(Rotation turn) {
    return {turn.v.x, turn.v.y, turn.v.z, turn.w};
}

inline Vec3 from_bullet(const btVector3& a) {
    return {a.x(), a.y(), a.z()};
}

inline Rotation from_bullet(const btMatrix3x3& axes) {
    btQuaternion turn;
    axes.getRotation(turn);
    turn.normalize();
    return {{turn.x(), turn.y(), turn.z()}, turn.w()};
}

} // namespace tickyard::physics
