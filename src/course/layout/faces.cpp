#include "course/layout/faces.h"

#include "course/layout/cuts.h"
#include "course/layout/placed_surfaces.h"
#include "geometry/convex_cast.h"
#include "objects/figure/sunlight.h"

namespace tickyard::course {
namespace {

/// Takes faces in the shape's own axes and hands them on in the world's.
class Placer {
public:
    Placer(const Shape& shape, FunctionRef<void(const Face&)> visit)
        : at_(shape.at), yaw_(sin_cos(shape.yaw)), tilt_(Frame{{}, 0, shape.pitch, shape.roll}.matrix()),
          is_tilted_(shape.frame().is_tilted()), visit_(visit) {}

    void curved(Face face) const {
        for (std::size_t i = 0; i < 4; ++i) {
            face.corners[i] = at_ + turn(face.corners[i]);
            face.normals[i] = turn(face.normals[i]);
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
    Vec3 turn(Vec3 way) const { return turned(is_tilted_ ? tilt_.direction(way) : way, yaw_); }

    Vec3 at_;
    SinCos yaw_;
    Affine tilt_;
    bool is_tilted_;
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

void for_each_whole_face(const Shape& shape, FunctionRef<void(const Face&)> visit) {
    const Placer place(shape, visit);
    switch (shape.kind) {
    case ShapeKind::box:
    case ShapeKind::stairs:
        return flight(place, shape.size, shape.divisions);
    case ShapeKind::ramp:
        return ramp(place, shape.size);
    case ShapeKind::cylinder:
        return cylinder(place, shape.size, shape.divisions);
    default:
        return capsule(place, shape.size, shape.divisions);
    }
}

/// The convex solids that a shape is made of.
std::vector<Hull> hulls_of(const Shape& shape) {
    if (shape.kind != ShapeKind::stairs) {
        Hull hull;
        for_each_whole_face(shape, [&](const Face& face) { hull.push_back({face.flat_normal(), face.corners[0]}); });
        return {hull};
    }
    // A cut often ends just where two steps meet. Moved by a hair, that plane is inside the lower one.
    constexpr float hair = 0.002f;
    const Vec3 step = shape.size / static_cast<float>(shape.divisions);
    std::vector<Hull> hulls;
    for (int index = 0; index < shape.divisions; ++index) {
        const auto steps = static_cast<float>(index + 1);
        const float front = (steps - 1) * step.y + (index > 0 ? hair : 0);
        const float back = steps * step.y + (index + 1 < shape.divisions ? hair : 0);
        const Shape column{.at = {0, (front + back - shape.size.y) / 2, 0},
                           .size = {shape.size.x, back - front, steps * step.z}};
        hulls.push_back(hulls_of(placed(column, shape.frame())).front());
    }
    return hulls;
}

/// As a fan of quads.
void visit_facet(const Facet& facet, FunctionRef<void(const Face&)> visit) {
    for (std::size_t second = 1; second + 1 < facet.size(); second += 2) {
        Face face{};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vertex& corner = facet[i == 0 ? 0 : std::min(second + i - 1, facet.size() - 1)];
            face.corners[i] = corner.position;
            face.normals[i] = corner.normal;
        }
        if (face.flat_normal() != Vec3{}) {
            visit(face);
        }
    }
}

void for_each_cut_face(const Shape& shape, FunctionRef<void(const Face&)> visit) {
    for_each_whole_face(shape, [&](const Face& face) {
        Facet whole;
        for (std::size_t i = 0; i < (face.is_triangle() ? 3 : 4); ++i) {
            whole.push_back({face.corners[i], face.normals[i]});
        }
        for (const Facet& facet : outside_cuts(std::move(whole), shape.cuts)) {
            visit_facet(facet, visit);
        }
    });
    for (const Hull& hull : hulls_of(shape)) {
        for (const Facet& facet : bared_faces(hull, shape.cuts)) {
            visit_facet(facet, visit);
        }
    }
}

void for_each_mesh_face(const Shape& shape, FunctionRef<void(const Face&)> visit) {
    for (const ModelSurface& surface : placed_surfaces(shape)) {
        const Mesh& mesh = *surface.mesh;
        for (std::size_t first = 0; surface.solid && first < mesh.indices.size(); first += 3) {
            const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[first + which]].position; };
            Face face{{corner(0), corner(1), corner(2), corner(2)}};
            face.normals.fill(face.flat_normal());
            face.flags =
                (surface.is_open(first / 3) ? two_sided_flag : 0) | (shape.mesh->any_drawn ? 0 : objects::unseen_flag);
            visit(face);
        }
    }
}

} // namespace

void for_each_face(const Shape& shape, FunctionRef<void(const Face&)> visit) {
    (shape.mesh ? for_each_mesh_face : shape.cuts.empty() ? for_each_whole_face : for_each_cut_face)(shape, visit);
}

FaceHit first_face(const Shape& shape, const Ray& ray) {
    FaceHit first;
    if (const Convex box = shape.box();
        length(cross(box.centre - ray.origin, ray.direction)) > length(box.half) + 0.01f) {
        return first;
    }
    if (shape.mesh && !shape.mesh->convex) {
        // Its own tree finds each face in turn, until one has not been cut away.
        constexpr int most_layers = 32;
        const Convex whole = shape.mesh->for_picking().at({shape.at, shape.frame().rotation()}, shape.size);
        Ray rest = ray;
        for (int layer = 0; layer < most_layers; ++layer) {
            const std::optional<Hit> hit = cast_at_triangles(rest, whole);
            const auto has_it = [&](const Convex& cut) {
                return contact(cut, sphere_at(hit->point, 1e-3f)).has_value();
            };
            if (!hit || std::ranges::none_of(shape.cuts, has_it)) {
                first.distance = hit ? length(hit->point - ray.origin) : infinity;
                first.face.corners.fill(hit.value_or(Hit{}).point);
                break;
            }
            rest.origin = hit->point + ray.direction * 0.01f;
        }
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
    const Bounds own = shape.own_bounds();
    const Shape box{.at = level(own.centre()) + up * own.low.z, .size = own.size()};
    for_each_face(shape.mesh && !shape.mesh->convex ? placed(box, shape.frame()) : shape, [&](const Face& face) {
        for (std::size_t i = 0; i < 4; ++i) {
            lines.push_back({face.corners[i], face.corners[(i + 1) % 4], colour, face.is_curved() ? 1 : width, true});
        }
    });
}

std::size_t triangle_count(const Shape& shape) {
    if (shape.mesh) {
        return shape.mesh->triangles;
    }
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

void add_triangles(const Shape& shape, std::uint32_t index, std::vector<Triangle>& triangles) {
    const int own = shape.material == fence_material ? shape.flags | climb_flag | camera_ignores_flag : shape.flags;
    for_each_face(shape, [&](const Face& face) {
        const auto& [a, b, c, d] = face.corners;
        const auto flags = static_cast<std::uint16_t>(own | face.flags);
        triangles.push_back(make_triangle(a, b, c, index, flags));
        if (!face.is_triangle()) {
            triangles.push_back(make_triangle(a, c, d, index, flags));
        }
    });
}

CollisionMesh collision_mesh_of(std::span<const Shape> shapes, std::uint32_t first_index) {
    std::vector<Triangle> triangles;
    for (std::uint32_t index = 0; index < shapes.size(); ++index) {
        if (shapes[index].solid) {
            add_triangles(shapes[index], first_index + index, triangles);
        }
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
