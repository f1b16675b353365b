// A float needs far fewer digits than the portable functions work out. So this makes a quick estimate, from a table and
// a short series, and asks them only when the estimate is too close to a tie to say how they would round. That is Ziv's
// strategy for correct rounding.
#include "box2d_maths.h"

#include <numbers>

namespace tickyard::box2d {
namespace {

constexpr int steps_a_turn = 256;
constexpr double step = 2 * std::numbers::pi / steps_a_turn;

/// Up to this angle, the estimate and the portable functions differ by well under `error`.
constexpr float largest_angle = 1000;
constexpr double error = 1e-12;

struct Entry {
    double sin = 0;
    double cos = 0;
};

std::array<Entry, steps_a_turn> make_table() {
    std::array<Entry, steps_a_turn> entries;
    for (int index = 0; index < steps_a_turn; ++index) {
        entries[index] = {portable::sin(index * step), portable::cos(index * step)};
    }
    return entries;
}

bool rounds_surely(double estimate) {
    return static_cast<float>(estimate - error) == static_cast<float>(estimate + error);
}

} // namespace

SinCos rounded_sin_cos(float angle) {
    static const std::array table = make_table();
    if (fabsf(angle) <= largest_angle) {
        const int steps = static_cast<int>(angle * (1 / step) + copysign(0.5, angle));
        const Entry nearest = table[steps & (steps_a_turn - 1)];
        const double rest = angle - steps * step;
        const double square = rest * rest;
        const double rest_sin = rest + rest * square * (square * (1.0 / 120) - 1.0 / 6);
        const double rest_cos = 1 + square * (square * (1.0 / 24) - 0.5);
        const double sin = nearest.sin * rest_cos + nearest.cos * rest_sin;
        const double cos = nearest.cos * rest_cos - nearest.sin * rest_sin;
        if (rounds_surely(sin) && rounds_surely(cos)) {
            return {static_cast<float>(sin), static_cast<float>(cos)};
        }
    }
    return {static_cast<float>(portable::sin(angle)), static_cast<float>(portable::cos(angle))};
}

} // namespace tickyard::box2d
