#include "course/bake/mesh_pieces.h"

#include <map>

namespace tickyard::course {
namespace {

using TriangleCorners = std::array<Vertex, 3>;

Triangle triangle_of(const TriangleCorners& corners) {
    return make_triangle(corners[0].position, corners[1].position, corners[2].position);
}

Vertex turned_over(Vertex vertex) {
    vertex.normal = -vertex.normal;
    return vertex;
}

/// Most open meshes are solids with a face or two left out. From behind one of their triangles there is only the back
/// of another to be seen, close by.
bool is_back_seen(const ModelSurface& surface, std::size_t index, const Triangle& triangle,
                  const CollisionMesh& casters) {
    constexpr float thickest_solid = 1.5f;
    if (!surface.paint || !surface.paint->material.two_sided) {
        return false;
    }
    if (const Material& material = surface.paint->material; material.blends || material.cutoff > 0) {
        return true;
    }
    if (!surface.is_open(index)) {
        return false;
    }
    const Vec3 behind = (triangle.a + triangle.b + triangle.c) / 3 - triangle.normal * 1e-3f;
    const std::optional<Hit> hit = casters.cast({behind, -triangle.normal, thickest_solid, 0, true});
    return !hit || dot(hit->triangle->normal, triangle.normal) > 0;
}

LargeFace face_of(const std::array<Vertex, 4>& corners) {
    LargeFace made{};
    // Whole repeats do not show, and far from the origin they would cost the precision that does.
    const Vec2 first = corners[0].uv;
    const Vec2 whole = length(first) > 64 ? Vec2{2 * std::floor(first.x / 2), 2 * std::floor(first.y / 2)} : Vec2{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        made.face.corners[i] = corners[i].position;
        made.face.normals[i] = corners[i].normal;
        made.values.uvs[i] = {corners[i].uv.x - whole.x, corners[i].uv.y - whole.y, 0};
        made.values.colours[i] = corners[i].colour;
    }
    return made;
}

/// Its shortest edge comes first, so that its grid has few columns.
LargeFace face_of(TriangleCorners corners) {
    const auto edge = [&](std::size_t from) {
        return length(corners[(from + 1) % 3].position - corners[from].position);
    };
    std::ranges::rotate(corners, corners.begin() + std::ranges::min({0, 1, 2}, {}, edge));
    return face_of(std::array{corners[0], corners[1], corners[2], corners[2]});
}

/// Exporters write a quad as two triangles in a row. Nothing unless these are one that is flat and convex, and whose
/// texture does not bend at the diagonal.
std::optional<LargeFace> quad_of(const TriangleCorners& first, const TriangleCorners& second) {
    const auto is_same = [](const Vertex& a, const Vertex& b) {
        return a.position == b.position && a.normal == b.normal && a.uv == b.uv && a.colour == b.colour;
    };
    const Vec3 normal = triangle_of(first).normal;
    for (std::size_t pairing = 0; pairing < 9; ++pairing) {
        const auto own = [&](std::size_t next) { return first[(pairing / 3 + next) % 3]; };
        const auto other = [&](std::size_t next) { return second[(pairing + next) % 3]; };
        if (!is_same(own(0), other(0)) || !is_same(own(2), other(1))) {
            continue;
        }
        const std::array quad{own(0), own(1), own(2), other(2)};
        const auto area = [&](std::size_t a, std::size_t b, std::size_t c) {
            return dot(cross(quad[b].position - quad[a].position, quad[c].position - quad[a].position), normal);
        };
        const float whole = area(0, 1, 2);
        const Vec2 expected =
            (quad[0].uv * area(3, 1, 2) + quad[1].uv * area(0, 3, 2) + quad[2].uv * area(0, 1, 3)) * (1 / whole);
        const bool fits = dot(normal, triangle_of(second).normal) > 0.99999f && length(expected - quad[3].uv) < 1e-3f &&
                          std::min(area(3, 0, 1), area(1, 2, 3)) > 0;
        return fits ? std::optional(face_of(quad)) : std::nullopt;
    }
    return std::nullopt;
}

class Sorter {
public:
    explicit Sorter(const Mesh& mesh) : mesh_(mesh), copies_(2 * mesh.vertices.size()) {}

    TriangleCorners corners_at(std::size_t first, bool back) const {
        const auto corner = [&](std::size_t which) { return mesh_.vertices[mesh_.indices[first + which]]; };
        return back ? std::array{turned_over(corner(0)), turned_over(corner(2)), turned_over(corner(1))}
                    : std::array{corner(0), corner(1), corner(2)};
    }

    void add_large(std::size_t first, bool back) {
        const TriangleCorners corners = corners_at(first, back);
        std::optional<TriangleCorners>& last = last_large_.at(back ? 1 : 0);
        if (const std::optional<LargeFace> quad = last ? quad_of(*last, corners) : std::nullopt) {
            pieces_.faces.push_back(*quad);
            last.reset();
        } else if (const std::optional<TriangleCorners> alone = std::exchange(last, corners)) {
            pieces_.faces.push_back(face_of(*alone));
        }
    }

    void add_small(std::size_t first, bool back) {
        const TriangleCorners corners = corners_at(first, back);
        const Vec3 place = corners[0].position / batch_size;
        const std::size_t square =
            squares_.try_emplace({std::round(place.x), std::round(place.y)}, squares_.size()).first->second;
        pieces_.details.resize(squares_.size());
        auto& [mesh, triangles] = pieces_.details[square];
        const auto start = static_cast<std::uint32_t>(mesh.indices.size());
        for (std::size_t which = 0; which < 3; ++which) {
            Copy& copy =
                copies_[2 * std::size_t{mesh_.indices[first + (back ? 2 * which % 3 : which)]} + (back ? 1 : 0)];
            if (copy.square != square) {
                copy = {square, static_cast<std::uint32_t>(mesh.vertices.size())};
                mesh.vertices.push_back(corners[which]);
                mesh.bounds.add(corners[which].position);
                triangles.push_back(start);
            }
            mesh.indices.push_back(copy.index);
        }
    }

    MeshPieces finish() {
        for (const std::optional<TriangleCorners>& alone : last_large_) {
            if (alone) {
                pieces_.faces.push_back(face_of(*alone));
            }
        }
        return std::move(pieces_);
    }

private:
    /// Where one side of a vertex was last put.
    struct Copy {
        std::size_t square = std::numeric_limits<std::size_t>::max();
        std::uint32_t index = 0;
    };

    const Mesh& mesh_;
    MeshPieces pieces_;
    std::vector<Copy> copies_;
    std::map<std::pair<float, float>, std::size_t> squares_;
    /// For the front and for the back: one that the next may make a quad with.
    std::array<std::optional<TriangleCorners>, 2> last_large_;
};

} // namespace

void DetailMesh::light_vertex(std::size_t index, const Lighting& lighting) {
    const auto corner = [&](std::size_t which) {
        return mesh.vertices[mesh.indices[triangles[index] + which]].position;
    };
    const Triangle triangle = make_triangle(corner(0), corner(1), corner(2));
    const Vec3 middle = (triangle.a + triangle.b + triangle.c) / 3;
    Vertex& vertex = mesh.vertices[index];
    const Vec3 normal = dot(vertex.normal, triangle.normal) > 0 ? vertex.normal : triangle.normal;
    // The parts of a model often run into each other. A corner that is lost in another takes the light of its face.
    Vec3 sample = approach(vertex.position, middle, ray_offset) + triangle.normal * ray_offset;
    Exposure exposure = lighting.exposure(sample, normal);
    if (exposure == Exposure::buried) {
        sample = middle + triangle.normal * ray_offset;
        exposure = lighting.exposure(sample, normal);
    }
    vertex.light = lighting.light_at(sample, normal, exposure);
}

MeshPieces pieces_of(const ModelSurface& surface, float longest_small, const CollisionMesh& casters) {
    Sorter sorter(*surface.mesh);
    for (std::size_t first = 0; first < surface.mesh->indices.size(); first += 3) {
        const Triangle triangle = triangle_of(sorter.corners_at(first, false));
        if (triangle.normal == Vec3{}) {
            continue;
        }
        const bool is_large = std::max({length(triangle.b - triangle.a), length(triangle.c - triangle.b),
                                        length(triangle.a - triangle.c)}) > longest_small;
        const auto add = is_large ? &Sorter::add_large : &Sorter::add_small;
        (sorter.*add)(first, false);
        if (is_back_seen(surface, first / 3, triangle, casters)) {
            (sorter.*add)(first, true);
        }
    }
    return sorter.finish();
}

} // namespace tickyard::course
