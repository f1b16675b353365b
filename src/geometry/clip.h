// Convex polygons in space, and cutting them with planes.
#pragma once

#include "tickyard/core/mesh.h"

namespace tickyard {

struct Plane {
    /// Of unit length.
    Vec3 normal;
    Vec3 point;

    float height_of(Vec3 other) const { return dot(other - point, normal); }
    Plane flipped() const { return {-normal, point}; }
};

/// Flat and convex, and counter-clockwise from the front.
using Facet = std::vector<Vertex>;

Vertex mix(const Vertex& a, const Vertex& b, float t);

/// Its length is twice the facet's area.
Vec3 area_normal(const Facet& facet);

struct FacetHalves {
    /// Either is empty if none of the facet is on that side. Both are if it lies in the plane.
    Facet behind;
    Facet ahead;
};

/// A corner within `flush` of the plane is on it. Two facets that share an edge get the same corner where it is cut.
FacetHalves split(const Facet& facet, const Plane& plane, float flush);

/// Adds a fan of triangles.
void add_facet(Mesh& mesh, const Facet& facet);

} // namespace tickyard
