#include "geometry/mesh_shape.h"

#include "geometry/convex_cast.h"
#include "tickyard/core/maths.h"

namespace tickyard {
namespace {

constexpr int cylinder_sides = 16;

/// Half the width of one side of a cylinder of radius 1.
float half_side() {
    const SinCos half = sin_cos(180.0f / cylinder_sides);
    return half.sin / half.cos;
}

SinCos side_turn(int side) {
    return sin_cos(360.0f / cylinder_sides * static_cast<float>(side % cylinder_sides));
}

const CollisionMesh& unit_cylinder() {
    static const CollisionMesh mesh = [] {
        std::vector<Triangle> triangles;
        for (int side = 0; side < cylinder_sides; ++side) {
            const Vec3 left = turned({1, -half_side(), 0}, side_turn(side));
            const Vec3 right = turned({1, -half_side(), 0}, side_turn(side + 1));
            triangles.insert(triangles.end(),
                             {make_triangle(up, left + up, right + up), make_triangle(down, right + down, left + down),
                              make_triangle(left + down, right + down, right + up),
                              make_triangle(left + down, right + up, left + up)});
        }
        return CollisionMesh(triangles);
    }();
    return mesh;
}

Vec3 inverse_of(Vec3 scale) {
    return {1 / scale.x, 1 / scale.y, 1 / scale.z};
}

Vec3 unit_point(const Convex& shape, Vec3 point) {
    return shape.to_local(point - shape.centre) * inverse_of(shape.half);
}

/// A flat mesh still gets some thickness to be divided by.
Vec3 half_of(Vec3 size) {
    return max(absolute(size) / 2, {1e-4f, 1e-4f, 1e-4f});
}

/// In the world.
std::vector<Triangle> triangles_near(const Convex& shape, const Bounds& box) {
    std::vector<Triangle> found;
    for_each_triangle_near(shape, box, [&](const Triangle& own) { found.push_back(placed_triangle(shape, own)); });
    return found;
}

const Triangle* triangle_enclosing(const Convex& shape, Vec3 point) {
    return Solids({&shape.mesh, 1}).enclosing(unit_point(shape, point));
}

/// Whether `a` is the one whose triangles are tested. A cylinder loses nothing by being stood in for, and of two other
/// meshes the smaller loses less.
bool keeps_triangles(const Convex& a, const Convex& b) {
    if (a.mesh == nullptr || b.mesh == nullptr) {
        return b.mesh == nullptr;
    }
    return is_cylinder(a) == is_cylinder(b) ? length(a.half) >= length(b.half) : is_cylinder(b);
}

} // namespace

Convex cylinder_at(const Pose& pose, float radius, float half_height) {
    return {pose.position, axes_of(pose.rotation), half_of(Vec3{radius, radius, half_height} * 2), 0, &unit_cylinder()};
}

bool is_cylinder(const Convex& shape) {
    return shape.mesh == &unit_cylinder();
}

UnitMesh::UnitMesh(std::vector<Triangle> triangles) {
    for (const Triangle& triangle : triangles) {
        bounds_.add(triangle.bounds());
    }
    const auto unit = [&](Vec3 point) { return (point - bounds_.centre()) * inverse_of(half_of(bounds_.size())); };
    for (Triangle& each : triangles) {
        each = make_triangle(unit(each.a), unit(each.b), unit(each.c), each.shape, each.flags);
    }
    mesh_ = CollisionMesh(triangles);
    bounds_ = bounds_.empty() ? Bounds{{}, {}} : bounds_;
}

Convex UnitMesh::at(const Pose& pose, Vec3 scale) const {
    Convex shape{pose * (bounds_.centre() * scale), axes_of(pose.rotation), half_of(bounds_.size() * scale), 0, &mesh_};
    for (int axis = 0; axis < 3; ++axis) {
        shape.axes[static_cast<std::size_t>(axis)] *= scale[axis] < 0 ? -1.0f : 1.0f;
    }
    return shape;
}

void for_each_triangle_near(const Convex& shape, const Bounds& box, FunctionRef<void(const Triangle&)> visit) {
    const Convex bounds{box.centre(), Convex().axes, box.size() / 2};
    const Vec3 reach = Vec3{bounds.reach(shape.axes[0]), bounds.reach(shape.axes[1]), bounds.reach(shape.axes[2])} *
                       inverse_of(shape.half);
    const Vec3 middle = unit_point(shape, box.centre());
    for (const Triangle* each : NearbyTriangles(Solids({&shape.mesh, 1}), {middle - reach, middle + reach})) {
        visit(*each);
    }
}

Triangle placed_triangle(const Convex& shape, const Triangle& own) {
    const auto placed = [&](Vec3 corner) { return shape.centre + shape.to_world(corner * shape.half); };
    const bool mirrored = dot(cross(shape.axes[0], shape.axes[1]), shape.axes[2]) < 0;
    return make_triangle(placed(own.a), placed(mirrored ? own.c : own.b), placed(mirrored ? own.b : own.c), own.shape,
                         own.flags);
}

void for_each_stand_in(const Convex& shape, FunctionRef<void(const Convex&)> visit) {
    if (!is_cylinder(shape)) {
        visit({shape.centre, shape.axes, shape.half, shape.radius});
        return;
    }
    for (int side = 0; side < cylinder_sides / 2; ++side) {
        const SinCos turn = side_turn(side);
        visit({shape.centre,
               {shape.to_world(turned({1, 0, 0}, turn)), shape.to_world(turned({0, 1, 0}, turn)), shape.axes[2]},
               shape.half * Vec3{1, half_side(), 1}});
    }
}

std::optional<Hit> intersect_mesh(const Ray& ray, const Convex& shape) {
    return triangle_enclosing(shape, ray.origin) != nullptr ? Hit{0, ray.origin, -ray.direction}
                                                            : cast_at_triangles(ray, shape);
}

std::optional<Hit> cast_at_triangles(const Ray& ray, const Convex& shape) {
    const Vec3 way = shape.to_local(ray.direction) * inverse_of(shape.half);
    const std::optional<Hit> hit = shape.mesh->cast({unit_point(shape, ray.origin), normalised(way)});
    if (!hit || hit->at / length(way) > ray.length) {
        return std::nullopt;
    }
    const float at = hit->at / length(way);
    return Hit{at, ray.origin + ray.direction * at, normalised(shape.to_world(hit->normal * inverse_of(shape.half)))};
}

std::optional<Hit> sweep_meshes(const Convex& moving, Vec3 move, const Convex& still) {
    const bool reversed = !is_cylinder(moving) && !keeps_triangles(still, moving);
    const Convex& target = reversed ? moving : still;
    const Vec3 way = reversed ? -move : move;
    std::optional<Hit> first;
    const auto keep = [&](const std::optional<Hit>& hit) {
        first = hit && (!first || hit->at < first->at) ? hit : first;
    };
    if (target.mesh == nullptr) {
        for_each_stand_in(moving, [&](const Convex& piece) { keep(sweep(piece, move, still)); });
        return first;
    }
    const Convex& swept = reversed ? still : moving;
    Bounds reach = swept.bounds();
    reach.add(swept.moved(way).bounds());
    for (const Triangle& triangle : triangles_near(target, reach.grown(0.005f))) {
        keep(sweep(swept, way, triangle));
    }
    if (!first) {
        return first;
    }
    return reversed ? Hit{first->at, first->point + move * first->at, -first->normal}
                    : Hit{first->at, first->point, first->normal};
}

// Not inlined, since `contact` takes in all that it calls.
[[gnu::noinline]] std::optional<Contact> contact_meshes(const Convex& a, const Convex& b) {
    if (!keeps_triangles(a, b)) {
        const std::optional<Contact> reverse = contact_meshes(b, a);
        return reverse ? std::optional(Contact{-reverse->normal, reverse->depth}) : std::nullopt;
    }
    if (const Triangle* top = triangle_enclosing(a, b.centre)) {
        const Triangle placed = placed_triangle(a, *top);
        return Contact{placed.normal, b.reach(placed.normal) - placed.height_of(b.centre)};
    }
    // A round shape is deepest in the triangle that is nearest. A box leaves each by its face, so the least is enough.
    std::optional<Contact> best;
    for (const Triangle& triangle : triangles_near(a, b.bounds())) {
        const std::optional<Contact> found = contact(triangle, b);
        best =
            found && (!best || (b.is_round() ? found->depth > best->depth : found->depth < best->depth)) ? found : best;
    }
    return best;
}

} // namespace tickyard
