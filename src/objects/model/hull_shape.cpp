#include "objects/model/hull_shape.h"

#include "objects/model/types.h"
#include "physics/hull.h"
#include "tickyard/core/fields.h"

namespace tickyard::objects {
namespace {

/// Points that all have a z of 0 become a prism.
std::vector<Vec3> with_depth(std::vector<Vec3> points) {
    Bounds bounds;
    std::ranges::for_each(points, [&](Vec3 point) { bounds.add(point); });
    if (bounds.low.z == 0 && bounds.high.z == 0) {
        // Like a flat box, it is deeper than it is wide.
        const Vec3 depth = up * ((bounds.size().x + bounds.size().y) / 2 + 1);
        for (std::size_t index = 0, count = points.size(); index < count; ++index) {
            points.push_back(points[index] - depth);
            points[index] += depth;
        }
    }
    return points;
}

/// Null if they enclose nothing.
std::shared_ptr<const HullShape> make_hull_shape(std::span<const Vec3> points) {
    const physics::Hull hull = physics::hull_of(points);
    if (!hull.has_volume()) {
        return nullptr;
    }
    Mesh mesh;
    std::vector<Triangle> triangles;
    for (const auto& [normal, corners] : hull.faces) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        const Vec3 across = normalised(corners[1] - corners[0]);
        for (std::uint32_t index = 0; const Vec3 corner : corners) {
            mesh.vertices.push_back({corner, normal, {dot(corner, across), dot(corner, cross(normal, across))}});
            mesh.bounds.add(corner);
            if (index >= 2) {
                mesh.indices.insert(mesh.indices.end(), {first, first + index - 1, first + index});
                triangles.push_back(make_triangle(corners[0], corners[index - 1], corner));
            }
            ++index;
        }
    }
    std::vector<Vec2> outline;
    for (const Vec3 corner : hull.top().corners) {
        outline.push_back({corner.x, corner.y});
    }
    return std::make_shared<const HullShape>(
        HullShape{UnitMesh(std::move(triangles)), std::make_shared<const Mesh>(std::move(mesh)), std::move(outline)});
}

std::shared_ptr<const HullShape> shared_hull_shape(const std::vector<Vec3>& points) {
    static std::mutex mutex;
    static std::map<Hash, std::weak_ptr<const HullShape>> shapes;
    static std::size_t size_to_tidy_at = 0;
    const std::lock_guard lock(mutex);
    if (shapes.size() > size_to_tidy_at) {
        std::erase_if(shapes, [](const auto& each) { return each.second.expired(); });
        size_to_tidy_at = 2 * shapes.size() + 64;
    }
    std::weak_ptr<const HullShape>& known = shapes[hash_of(points)];
    std::shared_ptr<const HullShape> shape = known.lock();
    known = shape = shape ? shape : make_hull_shape(with_depth(points));
    return shape;
}

} // namespace

const UnitMesh& MeshHulls::of(const UnitMesh& mesh) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = hulls_.try_emplace(&mesh);
    if (is_new) {
        const Convex whole = mesh.at({}, {1, 1, 1});
        std::vector<Vec3> points;
        for (const Triangle& own : whole.mesh->triangles()) {
            const Triangle placed = placed_triangle(whole, own);
            points.insert(points.end(), {placed.a, placed.b, placed.c});
        }
        entry->second = make_hull_shape(points);
    }
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): a mesh outlives its hull, which is kept by its address
    return entry->second ? entry->second->collider : mesh;
}

std::optional<Data> hull_from(const Data& value) {
    const Table& given = value.get<Table>();
    if (!given.rest.empty() || given.list.size() < 3 || given.list.size() > most_hull_points) {
        return std::nullopt;
    }
    Table table;
    std::vector<Vec3> points;
    for (const Data& item : given.list) {
        const std::optional<Vector> point = vector_from(item);
        if (!point || !(length(*point) <= 1e6)) {
            return std::nullopt;
        }
        table.list.emplace_back(*point);
        points.push_back(point->narrow() + Vec3{});
    }
    table.hull = shared_hull_shape(points);
    return table.hull ? std::optional<Data>(std::move(table)) : std::nullopt;
}

} // namespace tickyard::objects
