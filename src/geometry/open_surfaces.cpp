// A surface is closed if each edge is walked as often in one direction as in the other. So each edge adds a hash of its
// two ends to its surface's sum, and takes away the hash of the same ends swapped. A closed surface then sums to zero,
// and no table of edges is needed. Surfaces are found by union-find over the corners.
#include "geometry/open_surfaces.h"

#include "tickyard/core/hash.h"

#include <numeric>
#include <unordered_map>

namespace tickyard {
namespace {

template <class Plain>
Hash hash_of_bytes(const Plain& plain) {
    return hash_bytes({reinterpret_cast<const char*>(&plain), sizeof plain});
}

/// The same for corners that differ only by an exporter's rounding, unless they fall either side of a step.
Hash weld_key(Vec3 position) {
    const auto step = [](float metres) { return static_cast<std::int64_t>(std::floor(metres * 8192.0 + 0.37)); };
    return hash_of_bytes(std::array{step(position.x), step(position.y), step(position.z)});
}

} // namespace

std::vector<std::vector<bool>> find_open_triangles(std::span<const Mesh* const> meshes) {
    std::unordered_map<Hash, std::uint32_t> places;
    std::vector<std::vector<std::uint32_t>> corners;
    for (const Mesh* mesh : meshes) {
        std::vector<std::uint32_t> welded;
        welded.reserve(mesh->vertices.size());
        for (const Vertex& vertex : mesh->vertices) {
            welded.push_back(places.try_emplace(weld_key(vertex.position), places.size()).first->second);
        }
        corners.emplace_back(mesh->indices.size());
        std::ranges::transform(mesh->indices, corners.back().begin(), [&](std::uint32_t at) { return welded[at]; });
    }

    std::vector<std::uint32_t> parents(places.size());
    std::iota(parents.begin(), parents.end(), 0U);
    std::vector<Hash> sums(places.size());
    const auto root_of = [&](std::uint32_t corner) {
        while (parents[corner] != corner) {
            corner = parents[corner] = parents[parents[corner]];
        }
        return corner;
    };
    for (const std::vector<std::uint32_t>& each : corners) {
        for (std::size_t at = 0; at < each.size(); ++at) {
            const std::uint32_t from = each[at];
            const std::uint32_t to = each[at % 3 == 2 ? at - 2 : at + 1];
            const std::uint32_t root = root_of(from);
            if (const std::uint32_t other = root_of(to); other != root) {
                parents[other] = root;
                sums[root] += sums[other];
            }
            sums[root] += hash_of_bytes(std::array{from, to}) - hash_of_bytes(std::array{to, from});
        }
    }

    std::vector<std::vector<bool>> open;
    for (const std::vector<std::uint32_t>& each : corners) {
        open.emplace_back();
        for (std::size_t first = 0; first < each.size(); first += 3) {
            open.back().push_back(sums[root_of(each[first])] != 0);
        }
    }
    return open;
}

} // namespace tickyard
