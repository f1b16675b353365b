// The moves that one body can make between the places of a Pathfinder's lattice, remembered.
//
// A node is an exact position, and its links are what the Pathfinder finds from there. They are worked out when first
// asked for, and forgotten when something near them changes. So the graph is only a cache: the numbers of its nodes
// depend on what was asked before, but their positions and links do not. Every link can be travelled both ways.
#pragma once

#include "objects/paths/pathfinder.h"

#include <unordered_map>

namespace tickyard::objects {

class LatticeGraph {
public:
    using Index = std::uint32_t;
    static constexpr Index none = ~Index{0};

    /// A column and a row to either side of the nearest point of the lattice, and that point itself.
    static constexpr int ways = 9;

    struct Link {
        Index to = none;
        /// Of that node, so that a search need not look there.
        Index cell = none;
        float length = 0;
    };

    struct Node {
        Vec3 at;
        /// Nodes that share a Pathfinder's cell share this, which counts from 0.
        Index cell = 0;
        bool has_links = false;
        /// A bit for each link that is a squeeze, and so has corners.
        std::uint16_t squeezes = 0;
        std::array<Link, ways> links;
    };

    const Node& operator[](Index index) const { return nodes_[index]; }
    std::size_t node_count() const { return nodes_.size(); }
    std::size_t cell_count() const { return cells_.size(); }

    Index node_at(const Pathfinder& finder, Vec3 at, bool squeezed);
    Index cell_at(const Pathfinder& finder, Vec3 at, bool squeezed);

    /// The node, with its links. It lasts until the next call that is not const.
    const Node& linked(const Pathfinder& finder, Index index);

    /// Those between the two ends of a squeeze, from its start.
    std::span<const Vec3> corners_of(Index from, int way) const { return corners_.at(link_number(from, way)); }

    /// Forgets the links of the nodes in a box, as seen from above.
    void forget_links_in(const Bounds& box);

private:
    struct BytesHash {
        std::size_t operator()(const auto& key) const {
            return static_cast<std::size_t>(hash_bytes({reinterpret_cast<const char*>(&key), sizeof key}));
        }
    };

    static std::uint64_t link_number(Index from, int way) { return std::uint64_t{from} * ways + way; }
    void link(const Pathfinder& finder, Index from, int way, std::span<const Vec3> corners, bool squeezed);
    void link_by_squeeze(const Pathfinder& finder, Index from, int way, Vec3 direction);

    std::vector<Node> nodes_;
    std::unordered_map<Pathfinder::Cell, Index, BytesHash> cells_;
    /// For each cell the last node that was made in it, and for each node the one before.
    std::vector<Index> last_in_cell_;
    std::vector<Index> earlier_in_cell_;
    std::unordered_map<std::uint64_t, std::vector<Vec3>> corners_;
};

} // namespace tickyard::objects
