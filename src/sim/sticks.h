#pragma once

#include "tickyard/core/vector.h"
#include "tickyard/sim/input.h"

namespace tickyard {

/// A push of any length, limited to 1, and 0 within the dead zone of 0.12. What is left is not rescaled.
inline Vec2 past_dead_zone(Vec2 pushed) {
    const float size = length(pushed);
    return size <= 0.12f + 1e-6f ? Vec2{} : pushed * (1 / std::max(size, 1.0f));
}

inline Vec2 vector_of(Stick stick) {
    return past_dead_zone({static_cast<float>(stick.x) / 100, static_cast<float>(stick.y) / 100});
}

inline Stick stick_of(Vec2 percent) {
    return {static_cast<std::int8_t>(std::lround(percent.x)), static_cast<std::int8_t>(std::lround(percent.y))};
}

/// For a cursor in a flat game: y is down, and there is no dead zone.
inline Vec2 push_of(Stick stick) {
    return Vec2{static_cast<float>(stick.x), -static_cast<float>(stick.y)} * 0.01f;
}

inline Vec2 degrees_of(Look look) {
    return Vec2{static_cast<float>(look.x), static_cast<float>(look.y)} * Look::degrees_per_unit;
}

/// The degrees, right and up positive, that the right stick and the mouse ask for in one tick. `stick_rate` is in
/// degrees a second.
inline Vec2 look_of(const Input& input, float stick_rate, float dt) {
    return vector_of(input.right) * (stick_rate * dt) + degrees_of(input.look);
}

} // namespace tickyard
