// Functions that the C library computes differently from one system to the next, built here from + - * / alone.
// A tick must use these and never <cmath>'s.
#pragma once

#include "tickyard/core/vector.h"

namespace tickyard {

/// Angles in radians. Good to about 1e-15, less for `pow` with a large result and for angles beyond 1e6.
namespace portable {
double sin(double x);
double cos(double x);
double atan2(double y, double x);
double exp(double x);
double log(double x);
double pow(double base, double exponent);
} // namespace portable

struct SinCos {
    float sin;
    float cos;
};

/// Exact at multiples of 90 degrees, so that a box turned by a right angle stays flush with its neighbours.
SinCos sin_cos(float degrees);

float atan2_degrees(float y, float x);

/// The same angle within (-180, 180].
float wrap_degrees(float degrees);

/// `from` turned the short way towards `to` by no more than `step`.
float turn_towards(float from, float to, float step);

/// Heading 0 faces +y and grows counter-clockwise seen from above. Pitch is positive upwards.
Vec3 direction_of(float heading, float pitch = 0);
float heading_of(Vec3 direction);

/// `a` turned counter-clockwise about z.
constexpr Vec3 turned(Vec3 a, SinCos angle) {
    return {a.x * angle.cos - a.y * angle.sin, a.x * angle.sin + a.y * angle.cos, a.z};
}

Rotation rotation_about(Vec3 unit_axis, float degrees);

} // namespace tickyard
