#include "box2d_step/step.h"

namespace tickyard::box2d {

std::vector<float*> impulses_of(b2Joint& joint) {
    const auto with_motor = [](auto& own) {
        return std::vector{&own.m_motorImpulse, &own.m_impulse.x, &own.m_impulse.y, &own.m_lowerImpulse,
                           &own.m_upperImpulse};
    };
    switch (joint.GetType()) {
    case e_revoluteJoint:
        return with_motor(static_cast<b2RevoluteJoint&>(joint));
    case e_prismaticJoint:
        return with_motor(static_cast<b2PrismaticJoint&>(joint));
    case e_distanceJoint: {
        auto& own = static_cast<b2DistanceJoint&>(joint);
        return {&own.m_impulse, &own.m_lowerImpulse, &own.m_upperImpulse};
    }
    case e_weldJoint: {
        b2Vec3& impulse = static_cast<b2WeldJoint&>(joint).m_impulse;
        return {&impulse.x, &impulse.y, &impulse.z};
    }
    case e_wheelJoint: {
        auto& own = static_cast<b2WheelJoint&>(joint);
        return {&own.m_motorImpulse, &own.m_impulse, &own.m_springImpulse, &own.m_lowerImpulse, &own.m_upperImpulse};
    }
    default:
        return {};
    }
}

} // namespace tickyard::box2d
