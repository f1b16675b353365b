#pragma once

#include "core/field_list.h"
#include "tickyard/sim/input.h"
#include "tickyard/sim/scene.h"

namespace tickyard {

/// A camera that goes where it looks, through anything.
struct FreeCamera {
    Vec3 position;
    float heading = 0;
    float pitch = 0;

    Camera lens() const { return {position, heading, pitch}; }

    TICKYARD_FIELDS(position, heading, pitch)
};

/// By degrees right and up.
void turn(FreeCamera& camera, Vec2 look);

/// How far the left stick, l1, r1 and cross move something that looks this way, in one tick.
Vec3 flight_of(const Input& input, float heading, float pitch, float dt);

/// One tick.
void fly(FreeCamera& camera, const Input& input, float dt);

} // namespace tickyard
