// A power that is rounded correctly all but a few times in a million, so that 4^1.5 is 8. It is exp(y log x), worked
// out with pairs of doubles that hold about 70 bits between them. The exact sums and products are Dekker's (1971),
// which need no fused multiply-add.
#include "tickyard/core/maths.h"

#include <array>
#include <numbers>

namespace tickyard {
namespace {

/// The number is their sum, and `low` is too small to change `high`.
struct DoubleDouble {
    double high = 0;
    double low = 0;
};

constexpr DoubleDouble exact_sum(double a, double b) {
    const double sum = a + b;
    const double of_b = sum - a;
    return {sum, (a - (sum - of_b)) + (b - of_b)};
}

/// Into two halves of 26 bits, whose products are exact.
constexpr DoubleDouble halves(double a) {
    const double spread = a * (0x1p27 + 1);
    const double high = spread - (spread - a);
    return {high, a - high};
}

constexpr DoubleDouble exact_product(double a, double b) {
    const DoubleDouble x = halves(a);
    const DoubleDouble y = halves(b);
    const double product = a * b;
    return {product, ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low};
}

constexpr DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

constexpr DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
    const DoubleDouble product = exact_product(a.high, b.high);
    return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

constexpr DoubleDouble quotient(double a, DoubleDouble b) {
    const double first = a / b.high;
    return exact_sum(first, (DoubleDouble{a} + b * DoubleDouble{-first}).high / b.high);
}

constexpr DoubleDouble wide_ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

/// 1 / divisor(0), 1 / divisor(1), ...
template <class Divisor>
constexpr std::array<DoubleDouble, 18> series(Divisor divisor) {
    std::array<DoubleDouble, 18> terms{};
    for (std::size_t index = 0; index < terms.size(); ++index) {
        terms[index] = quotient(1, {divisor(index)});
    }
    return terms;
}

constexpr auto atanh_series = series([](std::size_t index) { return 2.0 * static_cast<double>(index) + 1; });
constexpr auto exp_series = series([](std::size_t index) {
    double factorial = 1;
    for (std::size_t n = 2; n <= index; ++n) {
        factorial *= static_cast<double>(n);
    }
    return factorial;
});

/// The later terms are so small that one double is enough for them.
DoubleDouble sum_of(const std::array<DoubleDouble, 18>& terms, DoubleDouble x) {
    constexpr std::size_t wide_terms = 5;
    DoubleDouble sum;
    for (std::size_t index = terms.size(); index-- > 0;) {
        sum = index < wide_terms ? sum * x + terms[index] : DoubleDouble{sum.high * x.high + terms[index].high};
    }
    return sum;
}

DoubleDouble wide_log(double x) {
    int doublings = 0;
    double mantissa = std::frexp(x, &doublings);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --doublings;
    }
    const DoubleDouble ratio = quotient(mantissa - 1, exact_sum(mantissa, 1));
    return wide_ln2 * DoubleDouble{static_cast<double>(doublings)} +
           DoubleDouble{2 * ratio.high, 2 * ratio.low} * sum_of(atanh_series, ratio * ratio);
}

/// For a base that is not below zero.
double unsigned_power(double base, double exponent) {
    constexpr double beyond_doubles = 800;
    if (base == 1) {
        return 1;
    }
    // The cubes and the like that eases are made of are several times quicker so.
    if (exponent > 0 && exponent <= 8 && std::floor(exponent) == exponent && base > 1e-30 && base < 1e30) {
        DoubleDouble product{base};
        for (int factors = static_cast<int>(exponent); factors > 1; --factors) {
            product = product * DoubleDouble{base};
        }
        return product.high;
    }
    const DoubleDouble log =
        base > 0 && base < HUGE_VAL ? wide_log(base) : DoubleDouble{base > 0 ? HUGE_VAL : -HUGE_VAL};
    if (std::abs(log.high * exponent) > beyond_doubles) {
        return log.high * exponent > 0 ? HUGE_VAL : 0;
    }
    const DoubleDouble power = log * DoubleDouble{exponent};
    const double doublings = std::floor(power.high * std::numbers::log2e + 0.5);
    return std::ldexp(sum_of(exp_series, power + wide_ln2 * DoubleDouble{-doublings}).high,
                      static_cast<int>(doublings));
}

} // namespace

double portable::pow(double base, double exponent) {
    if (exponent == 2 || exponent == 1) {
        return exponent == 2 ? base * base : base;
    }
    if (exponent == 0 || base == 1) {
        return 1;
    }
    if (exponent == 0.5 && base > 0) {
        return std::sqrt(base);
    }
    if (std::isnan(base) || std::isnan(exponent) ||
        (base < 0 && std::isfinite(base) && std::floor(exponent) != exponent)) {
        return std::numeric_limits<double>::quiet_NaN();
    }
    const double size = unsigned_power(std::abs(base), exponent);
    return std::signbit(base) && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

} // namespace tickyard
