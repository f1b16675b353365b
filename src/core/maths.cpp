#include "tickyard/core/maths.h"

#include <array>
#include <cstdint>
#include <numbers>

namespace tickyard {
namespace {

constexpr double pi = std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

// Constants in two parts. The first has few enough bits that a whole multiple of it is exact.
constexpr double half_pi_high = 0x1.921fb544p0;
constexpr double half_pi_low = 0x1.0b4611a626331p-34;
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

/// 1 / first!, 1 / (first + stride)!, ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
    std::array<double, Count> terms{};
    for (std::size_t i = 0; i < Count; ++i) {
        double factorial = 1;
        for (int n = 2; n <= first + stride * static_cast<int>(i); ++n) {
            factorial *= n;
        }
        terms[i] = 1 / factorial;
    }
    return terms;
}

constexpr auto sine_terms = inverse_factorials<9>(1, 2);
constexpr auto cosine_terms = inverse_factorials<9>(0, 2);
constexpr auto exponential_terms = inverse_factorials<14>(0, 1);

/// 1, 1/3, 1/5, ...: the series of both atan and atanh.
constexpr auto odd_reciprocals = [] {
    std::array<double, 14> terms{};
    for (std::size_t i = 0; i < terms.size(); ++i) {
        terms[i] = 1 / static_cast<double>(2 * i + 1);
    }
    return terms;
}();

template <std::size_t Count>
double polynomial(const std::array<double, Count>& terms, double x) {
    double sum = terms[Count - 1];
    for (std::size_t i = Count - 1; i-- > 0;) {
        sum = sum * x + terms[i];
    }
    return sum;
}

/// The sine of so many quarter turns plus `rest`, which is within an eighth of a turn.
double sine(std::int64_t quarters, double rest) {
    const double square = -rest * rest;
    const double size = (quarters & 1) == 0 ? rest * polynomial(sine_terms, square) : polynomial(cosine_terms, square);
    return (quarters & 2) == 0 ? size : 0 - size;
}

double shifted_sine(double x, int extra_quarters) {
    if (!std::isfinite(x)) {
        return not_a_number;
    }
    if (std::abs(x) > 1e6) {
        x = std::fmod(x, 2 * pi); // fmod is exact, hence portable
    }
    const double quarters = std::floor(x * (2 / pi) + 0.5);
    const double rest = (x - quarters * half_pi_high) - quarters * half_pi_low;
    return sine(static_cast<std::int64_t>(quarters) + extra_quarters, rest);
}

/// For x in 0..1. The series is quick only up to tan 15 degrees, so larger angles are turned back by 30 first.
double arctangent(double x) {
    constexpr double root3 = std::numbers::sqrt3;
    const bool large = x > 2 - root3;
    const double small = large ? (x * root3 - 1) / (x + root3) : x;
    return (large ? pi / 6 : 0) + small * polynomial(odd_reciprocals, -small * small);
}

} // namespace

double portable::sin(double x) {
    return shifted_sine(x, 0);
}

double portable::cos(double x) {
    return shifted_sine(x, 1);
}

double portable::atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) {
        return not_a_number;
    }
    const double across = std::abs(x);
    const double rise = std::abs(y);
    double angle = 0;
    if (rise == across) {
        angle = rise == 0 ? 0 : pi / 4;
    } else {
        angle = rise < across ? arctangent(rise / across) : pi / 2 - arctangent(across / rise);
    }
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double portable::exp(double x) {
    if (std::isnan(x)) {
        return not_a_number;
    }
    if (std::abs(x) > 800) {
        return x > 0 ? endless : 0;
    }
    const double doublings = std::floor(x * std::numbers::log2e + 0.5);
    const double rest = (x - doublings * ln2_high) - doublings * ln2_low;
    return std::ldexp(polynomial(exponential_terms, rest), static_cast<int>(doublings));
}

double portable::log(double x) {
    if (!(x > 0)) {
        return x == 0 ? -endless : not_a_number;
    }
    if (x == endless) {
        return x;
    }
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    const double ratio = (mantissa - 1) / (mantissa + 1);
    return doublings * ln2_high + (2 * ratio * polynomial(odd_reciprocals, ratio * ratio) + doublings * ln2_low);
}

SinCos sin_cos(float degrees) {
    const double wrapped = wrap_degrees(degrees);
    const int quarters = static_cast<int>(wrapped / 90 + 4.5) - 4;
    const double rest = (wrapped - 90 * quarters) * (pi / 180);
    return {static_cast<float>(sine(quarters, rest)), static_cast<float>(sine(quarters + 1, rest))};
}

float atan2_degrees(float y, float x) {
    return static_cast<float>(portable::atan2(y, x) * (180 / pi));
}

float wrap_degrees(float degrees) {
    if (!(std::abs(degrees) <= 360)) {
        degrees = std::isfinite(degrees) ? std::fmod(degrees, 360.0f) : 0;
    }
    if (degrees > 180) {
        return degrees - 360;
    }
    return degrees <= -180 ? degrees + 360 : degrees;
}

float turn_towards(float from, float to, float step) {
    const float gap = wrap_degrees(to - from);
    return wrap_degrees(std::abs(gap) <= step ? to : from + std::copysign(step, gap));
}

Vec3 direction_of(float heading, float pitch) {
    const SinCos turn = sin_cos(heading);
    const SinCos tilt = pitch == 0 ? SinCos{0, 1} : sin_cos(pitch);
    return {0 - turn.sin * tilt.cos, turn.cos * tilt.cos, tilt.sin};
}

float heading_of(Vec3 direction) {
    return atan2_degrees(0 - direction.x, direction.y + 0.0f);
}

Rotation rotation_about(Vec3 unit_axis, float degrees) {
    const SinCos half = sin_cos(degrees / 2);
    return {unit_axis * half.sin, half.cos};
}

} // namespace tickyard
