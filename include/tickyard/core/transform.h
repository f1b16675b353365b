// Two ways to place a thing: by its parts, and as a matrix.
#pragma once

#include "tickyard/core/vector.h"

#include <array>

namespace tickyard {

/// It scales, then turns, and then moves.
struct Transform {
    Vec3 position;
    Rotation rotation;
    Vec3 scale{1, 1, 1};
};

/// Where the axes and the origin go. Unlike a Transform, the product of two is always another.
struct Affine {
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, up}};
    Vec3 origin;

    static constexpr Affine of(const Transform& parts) {
        const auto& [position, turn, scale] = parts;
        return {{turn * Vec3{scale.x, 0, 0}, turn * Vec3{0, scale.y, 0}, turn * Vec3{0, 0, scale.z}}, position};
    }

    constexpr Vec3 direction(Vec3 way) const { return axes[0] * way.x + axes[1] * way.y + axes[2] * way.z; }
    constexpr bool mirrors() const { return dot(cross(axes[0], axes[1]), axes[2]) < 0; }

    /// Of unit length, and still square to its surface after a stretch.
    Vec3 normal(Vec3 way) const {
        const Affine cofactors{{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])}, {}};
        return normalised(cofactors.direction(way)) * (mirrors() ? -1.0f : 1.0f);
    }
};

constexpr Vec3 operator*(const Affine& matrix, Vec3 point) {
    return matrix.origin + matrix.direction(point);
}

constexpr Affine operator*(const Affine& outer, const Affine& inner) {
    return {{outer.direction(inner.axes[0]), outer.direction(inner.axes[1]), outer.direction(inner.axes[2])},
            outer * inner.origin};
}

inline Bounds operator*(const Affine& matrix, const Bounds& box) {
    if (box.empty()) {
        return box;
    }
    const Affine sizes{{absolute(matrix.axes[0]), absolute(matrix.axes[1]), absolute(matrix.axes[2])}, {}};
    const Vec3 half = sizes.direction(box.size() / 2);
    return {matrix * box.centre() - half, matrix * box.centre() + half};
}

} // namespace tickyard
