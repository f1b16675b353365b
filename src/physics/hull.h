// The convex hull of some points, as flat faces.
#pragma once

#include "tickyard/core/hash.h"
#include "tickyard/core/vector.h"

#include <span>
#include <vector>

namespace tickyard::physics {

struct Hull {
    struct Face {
        /// Of unit length, and outwards.
        Vec3 normal;
        /// Counter-clockwise from outside.
        std::vector<Vec3> corners;
    };

    std::vector<Vec3> points;
    /// No two lie in one plane.
    std::vector<Face> faces;
    /// Of the points.
    Hash hash = 0;

    /// Points that all lie in one plane have a hull of two faces at most.
    bool has_volume() const { return faces.size() >= 4; }

    /// The outline of a prism that stands upright, as a flat game's hulls do.
    const Face& top() const {
        return *std::ranges::max_element(faces, {}, [](const Face& face) { return face.normal.z; });
    }
};

Hull hull_of(std::span<const Vec3> points);

} // namespace tickyard::physics
