#pragma once

#include "geometry/solids.h"
#include "tickyard/sim/scene.h"

namespace tickyard::objects {

/// A flag of a level's triangles that are collided with but never seen, and so cast no shadow.
inline constexpr std::uint16_t unseen_flag = 0x4000;

/// The share of the sun that reaches a box, from several points so that it dims gradually on its way into a shadow.
inline float sunlight_on(const Affine& placed, const Bounds& own, const Atmosphere& air, const Solids& solids) {
    float clear = 0;
    for (const Vec3 corner : {Vec3{1, 1, 1}, Vec3{-1, 1, 0.5f}, Vec3{1, -1, 0.5f}, Vec3{-1, -1, 1}}) {
        const Vec3 point = placed * (own.centre() + corner * own.size() * 0.35f);
        clear += solids.blocks({point, -normalised(air.sun_direction), infinity, unseen_flag}) ? 0 : 0.25f;
    }
    return clear;
}

} // namespace tickyard::objects
