// Comes before Box2D's own headers, wherever those are included. The C library's versions of these functions differ
// from one system to the next, and ours do not.
#pragma once

#include "tickyard/core/maths.h"

#include <array>
#include <bit>
#include <cstdint>
#include <math.h>

namespace tickyard::box2d {

/// The portable sine and cosine of an angle in radians, each rounded to a float.
SinCos rounded_sin_cos(float angle);

/// The same. Box2D asks about the same few angles again and again, so recent answers are remembered.
inline SinCos sin_cos_of(float angle) {
    struct Answer {
        std::uint32_t angle_bits = 0;
        SinCos turn{0, 1};
    };
    constexpr int place_bits = 8;
    thread_local std::array<Answer, 1 << place_bits> answers;
    const auto bits = std::bit_cast<std::uint32_t>(angle);
    Answer& answer = answers[bits * 0x9e3779b1 >> (32 - place_bits)];
    if (answer.angle_bits != bits) {
        answer = {bits, rounded_sin_cos(angle)};
    }
    return answer.turn;
}

} // namespace tickyard::box2d

#define sinf(angle) tickyard::box2d::sin_cos_of(angle).sin
#define cosf(angle) tickyard::box2d::sin_cos_of(angle).cos
#define atan2f(y, x) static_cast<float>(tickyard::portable::atan2(y, x))
