// Vectors, boxes and rotations. Only + - * / and sqrt, so the same bits on every machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickyard {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Vec2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vec2&) const = default;

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
    }
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) {
    return {a.x + b.x, a.y + b.y};
}
constexpr Vec2 operator-(Vec2 a, Vec2 b) {
    return {a.x - b.x, a.y - b.y};
}
constexpr Vec2 operator*(Vec2 a, float s) {
    return {a.x * s, a.y * s};
}
constexpr float dot(Vec2 a, Vec2 b) {
    return a.x * b.x + a.y * b.y;
}
inline float length(Vec2 a) {
    return std::sqrt(a.x * a.x + a.y * a.y);
}

/// A point, a direction or a colour. In the world z is up.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
    constexpr float operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }

    static void fields(auto& self, auto&& field) {
        field("x", self.x);
        field("y", self.y);
        field("z", self.z);
    }
};

inline constexpr Vec3 up{0, 0, 1};
inline constexpr Vec3 down{0, 0, -1};

constexpr Vec3 operator+(Vec3 a, Vec3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
constexpr Vec3 operator-(Vec3 a, Vec3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
constexpr Vec3 operator-(Vec3 a) {
    return {-a.x, -a.y, -a.z};
}
constexpr Vec3 operator*(Vec3 a, float s) {
    return {a.x * s, a.y * s, a.z * s};
}
constexpr Vec3 operator*(Vec3 a, Vec3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
constexpr Vec3 operator/(Vec3 a, float s) {
    return {a.x / s, a.y / s, a.z / s};
}
constexpr Vec3& operator+=(Vec3& a, Vec3 b) {
    return a = a + b;
}
constexpr Vec3& operator-=(Vec3& a, Vec3 b) {
    return a = a - b;
}
constexpr Vec3& operator*=(Vec3& a, float s) {
    return a = a * s;
}

constexpr float dot(Vec3 a, Vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
constexpr float length_squared(Vec3 a) {
    return dot(a, a);
}
inline float length(Vec3 a) {
    return std::sqrt(dot(a, a));
}
constexpr Vec3 min(Vec3 a, Vec3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
constexpr Vec3 max(Vec3 a, Vec3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}
inline Vec3 absolute(Vec3 a) {
    return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

/// The vector with its height dropped.
constexpr Vec3 level(Vec3 a) {
    return {a.x, a.y, 0};
}

/// Unit length, or zero for a vector too short to have a direction.
inline Vec3 normalised(Vec3 a) {
    const float size = length(a);
    return size > 1e-18f ? a / size : Vec3{};
}

/// `a` less whatever part of it goes against the unit vector `normal`.
constexpr Vec3 clipped(Vec3 a, Vec3 normal) {
    return a - normal * std::min(dot(a, normal), 0.0f);
}

template <class T>
constexpr T mix(T a, T b, float t) {
    return a + (b - a) * t;
}

/// `from` moved towards `to` by no more than `step`.
constexpr float approach(float from, float to, float step) {
    return std::clamp(to, from - step, from + step);
}

inline Vec3 approach(Vec3 from, Vec3 to, float step) {
    const float gap = length(to - from);
    return gap <= step ? to : from + (to - from) * (step / gap);
}

/// How far `x` is from `low` to `high`, within 0..1.
constexpr float progress(float x, float low, float high) {
    return std::clamp((x - low) / (high - low), 0.0f, 1.0f);
}

/// `progress` with gentle ends.
constexpr float eased(float x, float low, float high) {
    const float t = progress(x, low, high);
    return t * t * (3 - 2 * t);
}

/// An axis-aligned box. The default one is empty.
struct Bounds {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high{-infinity, -infinity, -infinity};

    constexpr bool empty() const { return low.x > high.x; }
    constexpr Vec3 centre() const { return (low + high) * 0.5f; }
    constexpr Vec3 size() const { return high - low; }
    constexpr Bounds grown(float margin) const {
        const Vec3 pad{margin, margin, margin};
        return {low - pad, high + pad};
    }
    constexpr void add(Vec3 point) { add(Bounds{point, point}); }
    constexpr void add(const Bounds& other) {
        low = min(low, other.low);
        high = max(high, other.high);
    }
    /// Touching counts.
    constexpr bool overlaps(const Bounds& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }
};

/// A unit quaternion. `a * b` turns by b, then by a.
struct Rotation {
    Vec3 v;
    float w = 1;
};

constexpr Rotation operator*(Rotation a, Rotation b) {
    return {b.v * a.w + a.v * b.w + cross(a.v, b.v), a.w * b.w - dot(a.v, b.v)};
}

constexpr Vec3 operator*(Rotation r, Vec3 a) {
    return a + cross(r.v, cross(r.v, a) + a * r.w) * 2;
}

/// Blends the short way round.
inline Rotation mix(Rotation a, Rotation b, float t) {
    const float side = dot(a.v, b.v) + a.w * b.w < 0 ? -1.0f : 1.0f;
    const Rotation sum{mix(a.v, b.v * side, t), mix(a.w, b.w * side, t)};
    const float size = std::sqrt(dot(sum.v, sum.v) + sum.w * sum.w);
    return {sum.v / size, sum.w / size};
}

} // namespace tickyard
