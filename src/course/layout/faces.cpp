#include "course/layout/faces.h"

#include "tickyard/core/maths.h"

namespace tickyard::course {
namespace {

/// Takes faces in the shape's own axes and hands them on in the world's.
class Placer {
public:
    Placer(const Shape& shape, FunctionRef<void(const Face&)> visit)
        : at_(shape.at), yaw_(sin_cos(shape.yaw)), visit_(visit) {}

    void curved(Face face) const {
        for (std::size_t i = 0; i < 4; ++i) {
            face.corners[i] = at_ + turned(face.corners[i], yaw_);
            face.normals[i] = turned(face.normals[i], yaw_);
        }
        visit_(face);
    }

    void quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) const {
        Face face{{a, b, c, d}, {}};
        face.normals.fill(face.flat_normal());
        curved(face);
    }

    void triangle(Vec3 a, Vec3 b, Vec3 c) const { quad(a, b, c, c); }

    /// An upright face on the line from `left` to `right`, as seen from outside.
    void wall(Vec3 left, Vec3 right, float top) const {
        quad(left, right, level(right) + up * top, level(left) + up * top);
    }

private:
    Vec3 at_;
    SinCos yaw_;
    FunctionRef<void(const Face&)> visit_;
};

void bottom_and_back(const Placer& place, Vec3 size) {
    const float x = size.x / 2;
    const float y = size.y / 2;
    place.quad({-x, y, 0}, {x, y, 0}, {x, -y, 0}, {-x, -y, 0});
    place.wall({x, y, 0}, {-x, y, 0}, size.z);
}

/// A box is a flight of one step.
void flight(const Placer& place, Vec3 size, int steps) {
    const float x = size.x / 2;
    const auto part = [steps](int step) { return static_cast<float>(step) / static_cast<float>(steps); };
    for (int step = 0; step < steps; ++step) {
        const float front = size.y * (part(step) - 0.5f);
        const float back = size.y * (part(step + 1) - 0.5f);
        const float foot = size.z * part(step);
        const float top = size.z * part(step + 1);
        place.quad({-x, front, top}, {x, front, top}, {x, back, top}, {-x, back, top});
        place.wall({-x, front, foot}, {x, front, foot}, top);
        place.wall({x, front, 0}, {x, back, 0}, top);
        place.wall({-x, back, 0}, {-x, front, 0}, top);
    }
    bottom_and_back(place, size);
}

void ramp(const Placer& place, Vec3 size) {
    const float x = size.x / 2;
    const float y = size.y / 2;
    place.quad({-x, -y, 0}, {x, -y, 0}, {x, y, size.z}, {-x, y, size.z});
    place.triangle({x, y, 0}, {x, y, size.z}, {x, -y, 0});
    place.triangle({-x, y, size.z}, {-x, y, 0}, {-x, -y, 0});
    bottom_and_back(place, size);
}

/// A circle of a surface of revolution, and the way the surface faces there.
struct Ring {
    float radius;
    float z;
    SinCos tilt;
};

/// The band between two rings, the lower first.
void band(const Placer& place, int segments, const Ring& low, const Ring& high) {
    constexpr int fewest_that_look_round = 12;
    const auto angle = [segments](int segment) {
        return sin_cos(360 * static_cast<float>(segment % segments) / static_cast<float>(segments));
    };
    for (int segment = 0; segment < segments; ++segment) {
        std::array<std::pair<Ring, SinCos>, 4> corners{
            {{low, angle(segment)}, {low, angle(segment + 1)}, {high, angle(segment + 1)}, {high, angle(segment)}}};
        // At a pole two corners are one, and those must come last.
        if (low.radius == 0) {
            std::rotate(corners.begin(), corners.begin() + 2, corners.end());
        }
        Face face{};
        for (std::size_t i = 0; i < 4; ++i) {
            const auto& [ring, turn] = corners[i];
            face.corners[i] = turned({ring.radius, 0, ring.z}, turn);
            face.normals[i] = turned({ring.tilt.cos, 0, ring.tilt.sin}, turn);
        }
        if (segments < fewest_that_look_round) {
            face.normals.fill(face.flat_normal());
        }
        place.curved(face);
    }
}

void cylinder(const Placer& place, Vec3 size, int segments) {
    const float radius = size.x / 2;
    band(place, segments, {0, 0, {-1, 0}}, {radius, 0, {-1, 0}});
    band(place, segments, {radius, 0, {0, 1}}, {radius, size.z, {0, 1}});
    band(place, segments, {radius, size.z, {1, 0}}, {0, size.z, {1, 0}});
}

int bands_in_a_dome(int segments) {
    return std::max(2, segments / 4);
}

/// A sphere is a capsule with no waist.
void capsule(const Placer& place, Vec3 size, int segments) {
    const float radius = size.x / 2;
    const int bands = bands_in_a_dome(segments);
    const auto ring = [&](int index, float centre) {
        const SinCos tilt = sin_cos(90 * static_cast<float>(index) / static_cast<float>(bands));
        return Ring{radius * tilt.cos, centre + radius * tilt.sin, tilt};
    };
    for (int index = -bands; index < 0; ++index) {
        band(place, segments, ring(index, radius), ring(index + 1, radius));
    }
    if (size.z > size.x) {
        band(place, segments, ring(0, radius), ring(0, size.z - radius));
    }
    for (int index = 0; index < bands; ++index) {
        band(place, segments, ring(index, size.z - radius), ring(index + 1, size.z - radius));
    }
}

} // namespace

void for_each_face(const Shape& shape, FunctionRef<void(const Face&)> visit) {
    const Placer place(shape, visit);
    switch (shape.kind) {
    case ShapeKind::box:
    case ShapeKind::stairs:
        return flight(place, shape.size, shape.divisions);
    case ShapeKind::ramp:
        return ramp(place, shape.size);
    case ShapeKind::cylinder:
        return cylinder(place, shape.size, shape.divisions);
    case ShapeKind::capsule:
    case ShapeKind::sphere:
        return capsule(place, shape.size, shape.divisions);
    }
}

FaceHit first_face(const Shape& shape, const Ray& ray) {
    FaceHit first;
    if (length(cross(shape.centre() - ray.origin, ray.direction)) > length(shape.size) / 2 + 0.01f) {
        return first;
    }
    for_each_face(shape, [&](const Face& face) {
        const auto& [a, b, c, d] = face.corners;
        for (const Triangle& triangle : {make_triangle(a, b, c), make_triangle(a, c, d)}) {
            if (const float distance = intersect(ray, triangle).value_or(infinity); distance < first.distance) {
                first = {distance, face};
            }
        }
    });
    return first;
}

void add_outline(std::vector<Line>& lines, const Shape& shape, Colour colour, float width) {
    for_each_face(shape, [&](const Face& face) {
        for (std::size_t i = 0; i < 4; ++i) {
            lines.push_back({face.corners[i], face.corners[(i + 1) % 4], colour, face.is_curved() ? 1 : width, true});
        }
    });
}

std::size_t triangle_count(const Shape& shape) {
    const auto divisions = static_cast<std::size_t>(shape.divisions);
    if (shape.kind == ShapeKind::box || shape.kind == ShapeKind::stairs) {
        return 8 * divisions + 4;
    }
    if (shape.kind == ShapeKind::ramp) {
        return 8;
    }
    if (shape.kind == ShapeKind::cylinder) {
        return 4 * divisions;
    }
    const auto bands = static_cast<std::size_t>(bands_in_a_dome(shape.divisions));
    return divisions * (4 * bands - (shape.size.z > shape.size.x ? 0 : 2));
}

CollisionMesh collision_mesh_of(std::span<const Shape> shapes, std::uint32_t first_index) {
    std::vector<Triangle> triangles;
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
        const Shape& shape = shapes[index];
        if (!shape.solid) {
            continue;
        }
        const auto flags = static_cast<std::uint16_t>(
            shape.material == fence_material ? shape.flags | climb_flag | camera_ignores_flag : shape.flags);
        for_each_face(shape, [&](const Face& face) {
            const auto& [a, b, c, d] = face.corners;
            triangles.push_back(make_triangle(a, b, c, first_index + index, flags));
            if (!face.is_triangle()) {
                triangles.push_back(make_triangle(a, c, d, first_index + index, flags));
            }
        });
    }
    return CollisionMesh(triangles);
}

bool path_meets_box(Vec3 from, Vec3 to, const Shape& shape) {
    constexpr float rounding = 0.001f;
    const SinCos unturn = sin_cos(-shape.yaw);
    const Vec3 start = turned(from - shape.at - up * (shape.size.z / 2), unturn);
    const Vec3 move = turned(to - from, unturn);
    float enter = 0;
    float leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float half = shape.size[axis] / 2 + rounding;
        if (move[axis] == 0) {
            if (std::abs(start[axis]) > half) {
                return false;
            }
            continue;
        }
        const float near_side = std::copysign(half, -move[axis]);
        enter = std::max(enter, (near_side - start[axis]) / move[axis]);
        leave = std::min(leave, (-near_side - start[axis]) / move[axis]);
    }
    return enter <= leave;
}

} // namespace tickyard::course
