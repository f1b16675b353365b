#include "objects/paths/lattice_graph.h"

namespace tickyard::objects {
namespace {

/// A walker's height on a floor depends a little on where it came from. Rounding it up makes those one node.
Vec3 with_even_height(const Pathfinder& finder, Vec3 at) {
    const float step = finder.spacing() / 256;
    return {at.x, at.y, finder.walks() ? std::ceil(at.z / step + 0.5f) * step : at.z};
}

} // namespace

LatticeGraph::Index LatticeGraph::cell_at(const Pathfinder& finder, Vec3 at, bool squeezed) {
    const auto [cell, is_new] = cells_.try_emplace(finder.cell_of(at, squeezed), static_cast<Index>(cells_.size()));
    if (is_new) {
        last_in_cell_.push_back(none);
    }
    return cell->second;
}

LatticeGraph::Index LatticeGraph::node_at(const Pathfinder& finder, Vec3 at, bool squeezed) {
    // Adding zero turns -0 into 0.
    at = with_even_height(finder, at) + Vec3{};
    const Index cell = cell_at(finder, at, squeezed);
    for (Index known = last_in_cell_[cell]; known != none; known = earlier_in_cell_[known]) {
        if (nodes_[known].at == at) {
            return known;
        }
    }
    const auto made = static_cast<Index>(nodes_.size());
    nodes_.push_back({at, cell});
    earlier_in_cell_.push_back(std::exchange(last_in_cell_[cell], made));
    return made;
}

/// The last of the corners is where it leads.
void LatticeGraph::link(const Pathfinder& finder, Index from, int way, std::span<const Vec3> corners, bool squeezed) {
    float whole = 0;
    Vec3 before = nodes_[from].at;
    for (const Vec3 corner : corners) {
        // On the level it can always go back the way that it came, but a walker may have stepped off a ledge.
        if (std::abs(corner.z - before.z) > finder.spacing() / 64 && !finder.stride(corner, before)) {
            return;
        }
        whole += length(corner - std::exchange(before, corner));
    }
    const Index to = node_at(finder, corners.back(), squeezed);
    Node& node = nodes_[from];
    node.links[static_cast<std::size_t>(way)] = {to, nodes_[to].cell, whole};
    if (corners.size() > 1) {
        node.squeezes |= static_cast<std::uint16_t>(1 << way);
        corners_[link_number(from, way)].assign(corners.begin(), corners.end() - 1);
    }
}

void LatticeGraph::link_by_squeeze(const Pathfinder& finder, Index from, int way, Vec3 direction) {
    std::vector<Vec3> corners = finder.squeeze_past(nodes_[from].at, direction);
    if (corners.empty()) {
        return;
    }
    // Where it can, it goes back to the lattice.
    const Vec3 point = finder.point_near(corners.back(), 0, 0);
    const std::optional<Vec3> there = finder.stride(corners.back(), point);
    if (there) {
        corners.push_back({point.x, point.y, there->z});
    }
    link(finder, from, way, corners, !there);
}

const LatticeGraph::Node& LatticeGraph::linked(const Pathfinder& finder, Index index) {
    if (nodes_[index].has_links) {
        return nodes_[index];
    }
    const Vec3 here = nodes_[index].at;
    nodes_[index] = {here, nodes_[index].cell, true};
    for (int way = 0; way < ways; ++way) {
        const int columns = way % 3 - 1;
        const int rows = way / 3 - 1;
        const Vec3 next = finder.point_near(here, columns, rows);
        if (next == here) {
            continue;
        }
        if (const std::optional<Vec3> there = finder.stride(here, next)) {
            link(finder, index, way, std::array{Vec3{next.x, next.y, there->z}}, false);
        } else if (std::abs(columns) + std::abs(rows) == 1) {
            link_by_squeeze(finder, index, way, {static_cast<float>(columns), static_cast<float>(rows), 0});
        }
    }
    return nodes_[index];
}

void LatticeGraph::forget_links_in(const Bounds& box) {
    for (Node& node : nodes_) {
        if (node.at.x >= box.low.x && node.at.x <= box.high.x && node.at.y >= box.low.y && node.at.y <= box.high.y) {
            node.has_links = false;
        }
    }
}

} // namespace tickyard::objects
