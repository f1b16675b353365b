// Each side starts as a huge square in its plane, and every other side cuts away what is in front of it. The work is in
// doubles, since that square is far larger than the face which is left.
#include "formats/quake_brush.h"

#include "tickyard/core/maths.h"

namespace tickyard::quake {
namespace {

/// In units. A corner that is nearer than this to a plane is on it.
constexpr double flush = 1e-3;

Point plus(const Point& a, const Point& b, double times = 1) {
    return {a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times};
}

double dot_of(const Point& a, const Point& b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/// Zero if the two are in line.
Point unit_cross(const Point& a, const Point& b) {
    const Point across{a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    const double size = std::sqrt(dot_of(across, across));
    return size > 1e-12 ? Point{across[0] / size, across[1] / size, across[2] / size} : Point{};
}

struct Plane {
    Point normal;
    double distance;

    double height_of(const Point& point) const { return dot_of(normal, point) - distance; }
};

Plane plane_of(const Side& side) {
    const auto& [a, b, c] = side.points;
    const Point normal = unit_cross(plus(c, a, -1), plus(b, a, -1));
    return {normal, dot_of(normal, a)};
}

std::vector<Point> huge_square(const Plane& plane) {
    const Point across = unit_cross(std::abs(plane.normal[2]) > 0.7 ? Point{0, 1, 0} : Point{0, 0, 1}, plane.normal);
    const Point along = unit_cross(plane.normal, across);
    const Point middle = plus({}, plane.normal, plane.distance);
    const auto corner = [&](double x, double y) {
        return plus(plus(middle, across, 4 * farthest_unit * x), along, 4 * farthest_unit * y);
    };
    return {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)};
}

std::vector<Point> part_behind(const std::vector<Point>& polygon, const Plane& plane) {
    std::vector<Point> kept;
    for (std::size_t at = 0; at < polygon.size(); ++at) {
        const Point& from = polygon[at];
        const Point& to = polygon[(at + 1) % polygon.size()];
        const double first = plane.height_of(from);
        const double second = plane.height_of(to);
        if (first <= flush) {
            kept.push_back(from);
        }
        if (std::min(first, second) < -flush && std::max(first, second) > flush) {
            kept.push_back(plus(from, plus(to, from, -1), first / (first - second)));
        }
    }
    return kept;
}

/// The standard format projects a texture along whichever of the world's axes is nearest to the normal. A floor wins a
/// tie, and then a wall that faces along x.
std::array<Point, 2> paraxial_axes(const Point& normal, double rotation) {
    const auto [x, y, z] = Point{std::abs(normal[0]), std::abs(normal[1]), std::abs(normal[2])};
    const std::size_t across = z + 1e-9 < std::max(x, y) && x + 1e-9 >= y ? 1 : 0;
    const std::size_t upward = z + 1e-9 >= std::max(x, y) ? 1 : 2;
    const SinCos turn = sin_cos(static_cast<float>(rotation));
    std::array<Point, 2> axes{};
    axes[0][across] = turn.cos;
    axes[0][upward] = turn.sin;
    axes[1][across] = turn.sin;
    axes[1][upward] = -turn.cos;
    return axes;
}

Vec3 narrowed(const Point& point) {
    return {static_cast<float>(point[0]), static_cast<float>(point[1]), static_cast<float>(point[2])};
}

Face face_of(const Side& side, const Plane& plane, const std::vector<Point>& polygon) {
    const std::array<Point, 2> axes = side.axes.value_or(paraxial_axes(plane.normal, side.rotation));
    Face face{side.texture, narrowed(plane.normal)};
    for (Point point : polygon) {
        // Faces that share a corner reach it by different cuts, and must agree on it.
        for (double& part : point) {
            part = std::round(part * 1024) / 1024;
        }
        const auto texel = [&](std::size_t axis) {
            const double scale = std::abs(side.scale[axis]) > 1e-6 ? side.scale[axis] : 1;
            return static_cast<float>(dot_of(point, axes[axis]) / scale + side.offset[axis]);
        };
        face.corners.push_back({narrowed(point), {texel(0), texel(1)}});
    }
    return face;
}

} // namespace

std::optional<Brush> brush_of(std::span<const Side> sides) {
    std::vector<std::pair<const Side*, Plane>> planes;
    for (const Side& side : sides) {
        const Plane plane = plane_of(side);
        const auto is_same = [&](const auto& other) {
            return dot_of(other.second.normal, plane.normal) > 1 - 1e-10 &&
                   std::abs(other.second.height_of(side.points[0])) < flush;
        };
        if (plane.normal != Point{} && std::ranges::none_of(planes, is_same)) {
            planes.emplace_back(&side, plane);
        }
    }
    Brush brush;
    for (const auto& [side, plane] : planes) {
        std::vector<Point> polygon = huge_square(plane);
        for (const auto& [other, other_plane] : planes) {
            polygon = other != side ? part_behind(polygon, other_plane) : polygon;
        }
        const auto is_far = [](const Point& point) { return dot_of(point, point) > 3 * farthest_unit * farthest_unit; };
        if (std::ranges::any_of(polygon, is_far)) {
            return std::nullopt;
        }
        if (polygon.size() >= 3) {
            brush.faces.push_back(face_of(*side, plane, polygon));
        }
    }
    return brush.faces.size() >= 4 ? std::optional(std::move(brush)) : std::nullopt;
}

} // namespace tickyard::quake
