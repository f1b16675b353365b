// A*, after Hart, Nilsson and Raphael, over a lattice that the caller discovers as the search goes.
//
// There is no map. The caller tries moves against what is really there, and offers the places that it can reach. So a
// door that opens is open at once. Places are grouped into cells, and the search remembers the cheapest node of each.
//
// The search has a budget, which counts places and not time, so it finds the same path on every machine. If it runs
// out, or there is no way, the path leads to the node that came nearest to the goal.
#pragma once

#include "tickyard/core/hash.h"
#include "tickyard/core/vector.h"

#include <algorithm>
#include <queue>
#include <span>
#include <tuple>
#include <unordered_map>
#include <vector>

namespace tickyard {

/// `Cell` is a plain value with no padding.
template <class Cell>
class PathSearch {
public:
    static constexpr std::size_t no_parent = ~std::size_t{0};

    struct Node {
        Vec3 at;
        Cell cell{};
        std::size_t parent = no_parent;
        float cost = 0;
        bool expanded = false;
    };

    struct Path {
        /// From the start to the goal, or to the node nearest to it. Empty if no node was offered.
        std::vector<Vec3> points;
        bool reached = false;
    };

    const Node& operator[](std::size_t index) const { return nodes_[index]; }
    std::size_t node_count() const { return nodes_.size(); }
    std::size_t cell_count() const { return cheapest_.size(); }

    /// Null if none has been offered there.
    const Node* cheapest_in(const Cell& cell) const {
        const auto found = cheapest_.find(cell);
        return found != cheapest_.end() ? &nodes_[found->second] : nullptr;
    }

    /// Adds a node that paths only pass through, and returns its index.
    std::size_t add(const Node& node) {
        nodes_.push_back(node);
        return nodes_.size() - 1;
    }

    /// Adds a node to be expanded. Of those whose cost and estimate come to the same, the lowest `rank` goes first.
    void open(const Node& node, float estimate, std::uint64_t rank) {
        // With the index's bits inverted, the newest node wins a tie.
        open_.emplace(node.cost + estimate, rank, ~add(node));
    }

    /// Opens a node, and records it as the cheapest of its cell. This is the usual way to add one.
    void offer(const Node& node, float estimate, std::uint64_t rank) {
        cheapest_.insert_or_assign(node.cell, nodes_.size());
        open(node, estimate, rank);
    }

    /// `Graph` has five methods:
    ///   has_budget()         whether the search may expand another node
    ///   skips(node)          whether to pass over this node
    ///   arrives(node)        whether this node is at the goal
    ///   distance_left(node)  picks the best node if none arrives
    ///   expand(index)        offers this node's neighbours
    template <class Graph>
    Path run(Graph& graph) {
        Path path;
        std::size_t best = no_parent;
        while (!open_.empty() && !path.reached && graph.has_budget()) {
            const std::size_t index = ~std::get<2>(open_.top());
            open_.pop();
            if (graph.skips(nodes_[index])) {
                continue;
            }
            nodes_[index].expanded = true;
            path.reached = graph.arrives(nodes_[index]);
            if (path.reached || best == no_parent ||
                graph.distance_left(nodes_[index]) < graph.distance_left(nodes_[best])) {
                best = index;
            }
            if (!path.reached) {
                graph.expand(index);
            }
        }
        for (std::size_t index = best; index != no_parent; index = nodes_[index].parent) {
            path.points.push_back(nodes_[index].at);
        }
        std::ranges::reverse(path.points);
        return path;
    }

private:
    struct CellHash {
        std::size_t operator()(const Cell& cell) const {
            return static_cast<std::size_t>(hash_bytes({reinterpret_cast<const char*>(&cell), sizeof cell}));
        }
    };
    using Entry = std::tuple<float, std::uint64_t, std::size_t>;

    std::vector<Node> nodes_;
    std::unordered_map<Cell, std::size_t, CellHash> cheapest_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

/// String pulling: drops each point of a path that a straight line can skip.
template <class IsStraight>
std::vector<Vec3> corners_of(Vec3 from, std::span<const Vec3> points, const IsStraight& is_straight) {
    std::vector<Vec3> corners;
    for (std::size_t index = 0; index < points.size(); ++index) {
        if (index + 1 == points.size() || !is_straight(from, points[index + 1])) {
            corners.push_back(from = points[index]);
        }
    }
    return corners;
}

} // namespace tickyard
