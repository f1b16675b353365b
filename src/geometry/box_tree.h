// The broad phase: a packed Hilbert R-tree (Kamel and Faloutsos, 1993), cheap enough to build afresh on every tick. The
// boxes are sorted along a Hilbert curve, and each run of eight becomes one box of the level above, so there are no
// links to store.
//
// Each box encloses the eight below it, unused lanes hold empty boxes, and the top level is one node. `set` widens the
// boxes above a change without sorting again, so queries stay right and only get slower.
#pragma once

#include "core/function_ref.h"
#include "tickyard/core/vector.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tickyard {

class BoxTree {
public:
    static constexpr std::uint32_t width = 8;

    /// An unused lane holds an empty box.
    struct alignas(32) Node {
        /// Low x, y, z, then high x, y, z.
        std::array<std::array<float, width>, 6> planes;

        Bounds box(std::uint32_t lane) const {
            return {{planes[0][lane], planes[1][lane], planes[2][lane]},
                    {planes[3][lane], planes[4][lane], planes[5][lane]}};
        }
    };

    /// Boxes are known by their place in the list that the tree was built from.
    using Pair = std::array<std::uint32_t, 2>;

    void build(std::span<const Bounds> boxes);

    /// Changes a box, or adds one just past the last. Nothing meets an empty one. Each change loosens the tree a
    /// little.
    void set(std::uint32_t item, const Bounds& box);

    /// Visits what a box touches on its way along `move`. It may visit a few that it only just misses.
    void visit(const Bounds& box, Vec3 move, FunctionRef<void(std::uint32_t)> visitor) const;

    /// Each two boxes that touch, once. It gives up, with nothing, when it has about `most` in hand.
    std::optional<std::vector<Pair>> pairs(std::size_t most) const;

    /// The boxes themselves come first, and the last level is one node.
    std::span<const std::vector<Node>> levels() const { return levels_; }
    std::uint32_t item_at(std::uint32_t place) const { return items_[place]; }

private:
    void sort_along_curve(std::span<const Bounds> boxes);
    void build_upper_levels();

    std::vector<std::vector<Node>> levels_;
    /// Which box is at each place of the row, and the reverse.
    std::vector<std::uint32_t> items_;
    std::vector<std::uint32_t> places_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> spare_keys_;
};

} // namespace tickyard
