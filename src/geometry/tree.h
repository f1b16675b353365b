// A bounding volume hierarchy over static triangles, eight wide at both nodes and leaves, so that one vector operation
// tests a whole node. It is built top down by the binned surface area heuristic (Wald, 2007): each node splits its
// largest part until it has eight.
//
// Every triangle that has an area is in exactly one leaf, and each box is padded so that rounding cannot put its
// contents outside it. The depth stays below `deepest`, which the queries' fixed stacks rely on.
#pragma once

#include "core/function_ref.h"
#include "geometry/ray.h"

#include <array>
#include <span>
#include <vector>

namespace tickyard {

struct TriangleTree {
    /// Fixed, whatever the processor's vectors hold, so that every machine walks the same tree.
    static constexpr std::size_t width = 8;
    /// The builder never goes deeper, which lets a query keep its stack in an array.
    static constexpr std::size_t deepest = 48;
    /// This bit is set in the index of a child that is a leaf.
    static constexpr std::uint32_t leaf_bit = 1U << 31;

    using Floats = std::array<float, width>;

    /// An unused child has an empty box.
    struct alignas(64) Node {
        /// Low x, y, z, then high x, y, z.
        std::array<Floats, 6> planes;
        std::array<std::uint32_t, width> children;
    };

    struct alignas(64) Leaf {
        /// Indexed by corner, and then by axis.
        std::array<std::array<Floats, 3>, 3> corners;
        /// A bit a lane. A ray that misses reads no further than these.
        std::uint32_t used;
        std::uint32_t two_sided;
        std::array<std::uint16_t, width> flags;
        alignas(32) std::array<Floats, 3> normal;
        std::array<std::uint32_t, width> triangles;
    };

    /// The root comes first, and is there even with no triangles.
    std::vector<Node> nodes;
    std::vector<Leaf> leaves;
};

TriangleTree build_tree(std::span<const Triangle> triangles);

struct TreeHit {
    static constexpr std::uint32_t none = ~0U;
    /// The ray's length if it hits none.
    float distance;
    std::uint32_t triangle;
};

/// Of triangles at the same distance, the first in the list wins.
TreeHit closest_hit(const TriangleTree& tree, const Ray& ray);

/// The same for each of some short rays that lie close together. The way down to them is found only once.
void closest_hits(const TriangleTree& tree, std::span<const Ray> rays, std::span<TreeHit> hits);

bool any_hit(const TriangleTree& tree, const Ray& ray);

/// Gets a triangle's place in the list, and returns whether to go on.
using TriangleVisitor = FunctionRef<bool(std::uint32_t)>;

/// Visits each triangle whose bounds the box touches. False if the visitor stopped it.
bool visit_box(const TriangleTree& tree, const Bounds& box, TriangleVisitor visit);

/// The same for a box on its way along `move`; it may visit a few that the box only just misses.
bool visit_swept_box(const TriangleTree& tree, const Bounds& box, Vec3 move, TriangleVisitor visit);

} // namespace tickyard
