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

/// Whether a sprite may show in a flat camera's picture, which can lag behind the camera between ticks.
inline bool in_sight(const Panel& sprite, const Camera& camera) {
    const Vec2 reach = camera.pixels * (0.5f / camera.zoom) + Vec2{32, 32};
    const Vec2 away = sprite.at.offset + sprite.size * 0.5f - flat(camera.position);
    const float radius = length(sprite.size) / 2;
    return std::abs(away.x) < reach.x + radius && std::abs(away.y) < reach.y + radius;
}

} // namespace tickyard
