#include "course/bake/stitch.h"

#include <map>

namespace tickyard::course {
namespace {

/// Lays a texture on a face: from above on floors, and on walls so that its lines measure height.
class Projection {
public:
    Projection(const Face& face, float tiles_per_metre) {
        const Vec3 normal = face.flat_normal();
        if (std::abs(normal.z) < 0.7f) {
            // Round a curved shape the nearest world axis keeps the lines unbroken from one facet to the next.
            const Vec3 axis = std::abs(normal.x) > std::abs(normal.y) ? Vec3{normal.x, 0, 0} : Vec3{0, normal.y, 0};
            across_ = normalised(cross(up, face.is_curved() ? axis : normal));
            upward_ = up;
        }
        across_ *= tiles_per_metre;
        upward_ *= tiles_per_metre;
        // Whole tiles do not show, and far from the origin they would cost the precision that does.
        const Vec2 corner = (*this)(face.corners[0]);
        origin_ = {std::floor(corner.x), std::floor(corner.y)};
    }

    /// A picture's rows run downwards.
    Vec2 operator()(Vec3 point) const { return Vec2{dot(point, across_), -dot(point, upward_)} - origin_; }

private:
    Vec3 across_{1, 0, 0};
    Vec3 upward_{0, 1, 0};
    Vec2 origin_;
};

/// Two faces of one flat surface have vertices at different places along the edge that they share, and rounding would
/// open pinholes between them. So each reaches a hair over its edges.
Vec3 overhang(const FaceGrid& face_grid, float column, float row) {
    constexpr float hair = 2e-4f;
    const auto side = [](float place, int last) {
        return place == 0 ? -hair : (place == static_cast<float>(last) ? hair : 0);
    };
    const auto& [a, b, c, d] = face_grid.face().corners;
    return normalised(b - a + c - d) * side(column, face_grid.whole().right) +
           normalised(d - a + c - b) * side(row, face_grid.whole().top);
}

/// The corners of all tiles, in order along each row and each column.
class Corners {
public:
    bool has(int column, int row) const { return by_row_.contains({row, column}); }

    void add(int column, int row, std::uint32_t vertex) {
        by_row_.emplace(std::pair(row, column), vertex);
        by_column_.emplace(std::pair(column, row), vertex);
    }

    /// Every corner on a rectangle's outline, counter-clockwise from its bottom left.
    std::vector<std::uint32_t> outline(CellRect rect) const {
        std::vector<std::uint32_t> ring;
        side(by_row_, rect.bottom, rect.left, rect.right, ring);
        side(by_column_, rect.right, rect.bottom, rect.top, ring);
        side(by_row_, rect.top, rect.right, rect.left, ring);
        side(by_column_, rect.left, rect.top, rect.bottom, ring);
        return ring;
    }

private:
    using Lines = std::map<std::pair<int, int>, std::uint32_t>;

    static void side(const Lines& lines, int line, int from, int to, std::vector<std::uint32_t>& ring) {
        for (auto at = lines.find({line, from}); at->first.second != to; std::advance(at, from < to ? 1 : -1)) {
            ring.push_back(at->second);
        }
    }

    Lines by_row_;
    Lines by_column_;
};

} // namespace

void stitch(const FaceGrid& face_grid, const std::vector<Tile>& tiles, const Shape& shape, const CornerValues* own,
            Mesh& mesh) {
    const Projection project(face_grid.face(), shape.uv);
    const bool is_pieced = shape.mesh || !shape.cuts.empty();
    const auto add_vertex = [&](float column, float row, Vec3 light) {
        const Vec3 position = face_grid.point(column, row) + (is_pieced ? overhang(face_grid, column, row) : Vec3{});
        Vertex& vertex = mesh.vertices.emplace_back(
            Vertex{position, face_grid.normal(column, row), project(position), shape.tint, light});
        if (own != nullptr) {
            const Vec3 uv = face_grid.blend(own->uvs, column, row);
            vertex.uv = {uv.x, uv.y};
            vertex.colour = shape.tint * face_grid.blend(own->colours, column, row);
        }
        mesh.bounds.add(position);
        return static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    };
    const auto add_triangle = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        mesh.indices.insert(mesh.indices.end(), {a, b, c});
    };

    Corners corners;
    for (const Tile& tile : tiles) {
        for (std::size_t i = 0; i < 4; ++i) {
            const auto [column, row] = tile.rect.corners()[i];
            if (!corners.has(column, row)) {
                corners.add(column, row,
                            add_vertex(static_cast<float>(column), static_cast<float>(row), tile.colours[i]));
            }
        }
    }

    for (const auto& [rect, colours] : tiles) {
        const std::vector<std::uint32_t> ring = corners.outline(rect);
        if (ring.size() == 4) {
            // Cut along the diagonal whose ends are more alike, which is the way a shadow's edge runs.
            const std::size_t first =
                length_squared(colours[0] - colours[2]) <= length_squared(colours[1] - colours[3]) ? 0 : 1;
            add_triangle(ring[first], ring[first + 1], ring[first + 2]);
            add_triangle(ring[first], ring[first + 2], ring[(first + 3) % 4]);
            continue;
        }
        const std::uint32_t middle =
            add_vertex(static_cast<float>(rect.left + rect.right) / 2, static_cast<float>(rect.bottom + rect.top) / 2,
                       (colours[0] + colours[1] + colours[2] + colours[3]) / 4);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            add_triangle(middle, ring[i], ring[(i + 1) % ring.size()]);
        }
    }
}

} // namespace tickyard::course
