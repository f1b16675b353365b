// Each shape gives its volume, and the first and second moments of that about the origin. Those simply add up, and the
// centre and the inertia follow from the sums (Blow and Binstock, "How to find the inertia tensor", 2004).
#include "physics/mass.h"

#include "physics/bullet.h"

#include <numbers>

namespace tickyard::physics {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

struct Moments {
    float volume = 0;
    Vec3 first;
    /// By rows.
    std::array<Vec3, 3> second;

    void add_square(Vec3 way, float weight) {
        for (int row = 0; row < 3; ++row) {
            second[static_cast<std::size_t>(row)] += way * (way[row] * weight);
        }
    }

    void add_point(Vec3 point, float weight) {
        volume += weight;
        first += point * weight;
        add_square(point, weight);
    }

    /// `spread` is the mean square of the distance from its centre, along each of its axes.
    void add_solid(const Convex& frame, float size, Vec3 spread) {
        add_point(frame.centre, size);
        for (int axis = 0; axis < 3; ++axis) {
            add_square(frame.axes[static_cast<std::size_t>(axis)], size * spread[axis]);
        }
    }

    void add_tetrahedron(const std::array<Vec3, 4>& corners, float density) {
        const auto [a, b, c, d] = corners;
        const float size = density * std::abs(dot(cross(b - a, c - a), d - a)) / 6;
        add_point((a + b + c + d) / 4, size * 0.8f);
        for (const Vec3 corner : corners) {
            add_point(corner, size / 20);
        }
    }
};

/// A rod, and the two halves of a ball. In a flat world those are a rectangle and a disc.
void add_round(Moments& moments, const Convex& frame, bool flat) {
    const float r = frame.radius;
    const float h = frame.half.z;
    const float across = r * r / (flat ? 3.0f : 4.0f);
    moments.add_solid(frame, 2 * h * (flat ? 2 * r : pi * r * r), {across, across, h * h / 3});
    const float ball = r * r / (flat ? 4.0f : 5.0f);
    const float cap_centre = flat ? 4 * r / (3 * pi) : 3 * r / 8;
    moments.add_solid(frame, pi * r * r * (flat ? 1 : 4 * r / 3), {ball, ball, ball + h * (h + 2 * cap_centre)});
}

void add_shape(Moments& moments, const Shape& shape, bool flat) {
    const Convex& frame = shape.frame;
    const Vec3 half = frame.half;
    // A flat shape counts by its area, however deep it is.
    const float density = flat ? 1 / (2 * half.z) : 1;
    if (shape.kind == Shape::Kind::round) {
        add_round(moments, frame, flat);
    } else if (shape.kind == Shape::Kind::cylinder) {
        moments.add_solid(frame, 2 * pi * half.x * half.y * half.z, half * half * Vec3{0.25f, 0.25f, 1.0f / 3});
    } else if (shape.kind == Shape::Kind::box) {
        moments.add_solid(frame, 8 * half.x * half.y * (flat ? 0.5f : half.z), half * half / 3);
    } else {
        const Vec3 apex = placed_point(shape, shape.hull->points.front());
        for (const Hull::Face& face : shape.hull->faces) {
            const auto corner = [&](std::size_t index) { return placed_point(shape, face.corners[index]); };
            for (std::size_t last = 2; last < face.corners.size(); ++last) {
                moments.add_tetrahedron({apex, corner(0), corner(last - 1), corner(last)}, density);
            }
        }
    }
}

} // namespace

MassDistribution distribute(float amount, std::span<const Shape> shapes, bool flat, float least_radius) {
    // The sums lose least about a point that is near the shapes.
    const Vec3 origin = shapes.empty() ? Vec3{} : shapes.front().frame.centre;
    Moments moments;
    for (const Shape& shape : shapes) {
        add_shape(moments, placed({-origin}, shape), flat);
    }
    const float least = amount * least_radius * least_radius;
    MassDistribution result{origin, {amount, {least, least, least}}};
    if (!(moments.volume > 1e-20f && moments.volume < 1e20f)) {
        return result;
    }
    const Vec3 centre = moments.first / moments.volume;
    moments.add_square(centre, -moments.volume);
    const auto row = [&](std::size_t index) { return to_bullet(moments.second[index] / moments.volume); };
    btMatrix3x3 spread(row(0), row(1), row(2));
    if (!flat) {
        btMatrix3x3 axes;
        spread.diagonalize(axes, 1e-5f, 20);
        result.mass.principal = from_bullet(axes);
    }
    const Vec3 each = Vec3{spread[0].x(), spread[1].y(), spread[2].z()} * amount;
    result.centre += flat ? level(centre) : centre;
    result.mass.inertia = max(result.mass.inertia, {each.y + each.z, each.x + each.z, each.x + each.y});
    return result;
}

} // namespace tickyard::physics
