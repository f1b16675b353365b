#include "physics/hull.h"

#include "physics/bullet.h"
#include "tickyard/core/fields.h"

#include <LinearMath/btConvexHullComputer.h>

namespace tickyard::physics {
namespace {

/// Newell's method, which suits any number of corners.
Vec3 normal_of(const btConvexHullComputer::Edge& first, std::span<const Vec3> points) {
    const auto point = [&](int index) { return points[static_cast<std::size_t>(index)]; };
    const Vec3 start = point(first.getSourceVertex());
    Vec3 sum;
    for (const auto* edge = first.getNextEdgeOfFace(); edge != &first; edge = edge->getNextEdgeOfFace()) {
        sum += cross(point(edge->getSourceVertex()) - start, point(edge->getTargetVertex()) - start);
    }
    return normalised(sum);
}

/// All the points within `thickness` of the outermost plane that faces that way.
Hull::Face face_towards(Vec3 normal, std::span<const Vec3> points, float thickness) {
    const auto height = [&](Vec3 point) { return dot(point, normal); };
    const float top = height(std::ranges::max(points, {}, height));
    Hull::Face face{normal};
    Vec3 sum;
    for (const Vec3 point : points) {
        if (height(point) >= top - thickness) {
            face.corners.push_back(point);
            sum += point;
        }
    }
    const Vec3 middle = sum / static_cast<float>(face.corners.size());
    const Vec3 across = face.corners.front() - middle;
    std::ranges::stable_sort(face.corners, {}, [&](Vec3 corner) {
        return atan2_degrees(dot(corner - middle, cross(normal, across)), dot(corner - middle, across));
    });
    return face;
}

} // namespace

// Bullet rounds the points to a grid, and so cuts a face that is not square to the axes into triangles. A body would
// rock on those, so each face is made again from the points as they were given.
Hull hull_of(std::span<const Vec3> points) {
    Hull hull;
    if (points.empty()) {
        return hull;
    }
    btConvexHullComputer computer;
    computer.compute(&points.front().x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
    Bounds bounds;
    for (int index = 0; index < computer.vertices.size(); ++index) {
        hull.points.push_back(points[static_cast<std::size_t>(computer.original_vertex_index[index])]);
        bounds.add(hull.points.back());
    }
    for (int index = 0; index < computer.faces.size(); ++index) {
        const Vec3 normal = normal_of(computer.edges[computer.faces[index]], hull.points);
        const auto is_the_same = [&](const Hull::Face& face) { return dot(face.normal, normal) > 0.99999f; };
        if (normal == Vec3{} || std::ranges::any_of(hull.faces, is_the_same)) {
            continue;
        }
        if (Hull::Face face = face_towards(normal, hull.points, 1e-4f * length(bounds.size()));
            face.corners.size() >= 3) {
            hull.faces.push_back(std::move(face));
        }
    }
    hull.hash = hash_of(hull.points);
    return hull;
}

} // namespace tickyard::physics
