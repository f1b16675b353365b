#pragma once

#include "tickyard/core/vector.h"

#include <cstdint>

namespace tickyard {

/// The one flag that geometry itself reads. Other bits mean what the game says.
inline constexpr std::uint16_t two_sided_flag = 0x2;

/// Its corners go counter-clockwise seen from the front. Unless it is two-sided, nothing hits its back.
struct Triangle {
    Vec3 a;
    Vec3 b;
    Vec3 c;
    /// Unit length; zero if the triangle has no area, and then nothing hits it.
    Vec3 normal;
    /// Which of the game's shapes it is part of.
    std::uint32_t shape = 0;
    std::uint16_t flags = 0;

    bool two_sided() const { return (flags & two_sided_flag) != 0; }
    Bounds bounds() const { return {min(min(a, b), c), max(max(a, b), c)}; }

    /// How far in front of its plane a point is.
    float height_of(Vec3 point) const { return dot(point - a, normal); }

    /// The z of its plane above or below a point. Not for an upright triangle.
    float z_at(Vec3 point) const { return a.z - dot(level(point - a), normal) / normal.z; }
};

inline Triangle make_triangle(Vec3 a, Vec3 b, Vec3 c, std::uint32_t shape = 0, std::uint16_t flags = 0) {
    return {a, b, c, normalised(cross(b - a, c - a)), shape, flags};
}

/// Where a query met a triangle. The triangle belongs to the mesh that was asked.
struct Hit {
    /// A ray's distance, or the fraction of a sweep's move.
    float at = 0;
    Vec3 point;
    /// Unit length, pointing from the triangle to what met it.
    Vec3 normal;
    const Triangle* triangle = nullptr;
};

} // namespace tickyard
