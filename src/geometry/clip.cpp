#include "geometry/clip.h"

namespace tickyard {

Vertex mix(const Vertex& a, const Vertex& b, float t) {
    return {mix(a.position, b.position, t), a.normal == b.normal ? a.normal : normalised(mix(a.normal, b.normal, t)),
            mix(a.uv, b.uv, t), mix(a.colour, b.colour, t), mix(a.light, b.light, t)};
}

Vec3 area_normal(const Facet& facet) {
    Vec3 sum;
    for (std::size_t last = 2; last < facet.size(); ++last) {
        sum += cross(facet[last - 1].position - facet[0].position, facet[last].position - facet[0].position);
    }
    return sum;
}

FacetHalves split(const Facet& facet, const Plane& plane, float flush) {
    FacetHalves halves;
    bool any_behind = false;
    bool any_ahead = false;
    for (std::size_t at = 0; at < facet.size(); ++at) {
        const Vertex& from = facet[at];
        const Vertex& to = facet[(at + 1) % facet.size()];
        const float first = plane.height_of(from.position);
        const float second = plane.height_of(to.position);
        any_behind = any_behind || first < -flush;
        any_ahead = any_ahead || first > flush;
        if (first <= flush) {
            halves.behind.push_back(from);
        }
        if (first >= -flush) {
            halves.ahead.push_back(from);
        }
        if (std::min(first, second) < -flush && std::max(first, second) > flush) {
            Vertex corner =
                first < 0 ? mix(from, to, first / (first - second)) : mix(to, from, second / (second - first));
            corner.position -= plane.normal * plane.height_of(corner.position);
            halves.behind.push_back(corner);
            halves.ahead.push_back(corner);
        }
    }
    halves.behind.resize(any_behind ? halves.behind.size() : 0);
    halves.ahead.resize(any_ahead ? halves.ahead.size() : 0);
    return halves;
}

void add_facet(Mesh& mesh, const Facet& facet) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t corner = 0; corner < facet.size(); ++corner) {
        mesh.vertices.push_back(facet[corner]);
        mesh.bounds.add(facet[corner].position);
        if (corner >= 2) {
            mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
        }
    }
}

} // namespace tickyard
