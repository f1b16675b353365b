// From the world's three numbers to what a picture wants.
#pragma once

#include "tickyard/sim/scene.h"

namespace tickyard {

/// As seen from above.
constexpr Vec2 flat(Vec3 point) {
    return {point.x, point.y};
}

/// A point of a flat game's world.
constexpr Vec3 in_plane(Vec2 point) {
    return {point.x, point.y, 0};
}

constexpr Colour colour_of(Vec3 rgb, float alpha = 1) {
    return {rgb.x, rgb.y, rgb.z, alpha};
}

} // namespace tickyard
