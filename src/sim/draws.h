// What the renderer and a bake must agree on about draws and lights.
#pragma once

#include "tickyard/core/maths.h"
#include "tickyard/sim/scene.h"

namespace tickyard {

inline Bounds bounds_of(const Draw& draw) {
    return Affine::of(draw.transform) * (draw.skeleton ? draw.skeleton->bounds : draw.mesh->bounds);
}

/// Cosines of the angle from a light's direction. It fades in between the two.
struct Cone {
    float edge = -3;
    float full = -2;
};

inline Cone cone_of(const Light& light) {
    return light.angle < 360 ? Cone{sin_cos(light.angle / 2).cos, sin_cos(light.angle * 0.3f).cos + 1e-6f} : Cone{};
}

} // namespace tickyard
