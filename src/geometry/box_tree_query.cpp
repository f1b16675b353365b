// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "geometry/box_tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/box_tree_query.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "geometry/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace tickyard::HWY_NAMESPACE {
namespace {

/// A node by its level and its place in that.
struct Branch {
    std::uint32_t level;
    std::uint32_t place;
};

void visit_along(const BoxTree& tree, const Bounds& box, Vec3 move, FunctionRef<void(std::uint32_t)> visitor) {
    constexpr std::size_t deepest = 11;
    const Slabs slabs(box, move);
    std::array<Branch, deepest * BoxTree::width> stack; // NOLINT(cppcoreguidelines-pro-type-member-init)
    stack[0] = {static_cast<std::uint32_t>(tree.levels().size() - 1), 0};
    for (std::size_t count = 1; count > 0;) {
        const Branch branch = stack[--count];
        Tree::Floats entries;
        for (std::uint32_t met = slabs.meet(tree.levels()[branch.level][branch.place].planes, 1, entries); met != 0;) {
            const auto child = static_cast<std::uint32_t>(take_lane(met)) + branch.place * BoxTree::width;
            if (branch.level == 0) {
                visitor(tree.item_at(child));
            } else {
                stack[count++] = {branch.level - 1, child};
            }
        }
    }
}

/// A bit for each box of `first` and each of `second` that touch, eight bits a lane of `first`.
HWY_INLINE std::uint64_t touching_lanes(const BoxTree::Node& first, const BoxTree::Node& second) {
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < BoxTree::width; lane += stride) {
        for (std::size_t own = 0; own < BoxTree::width; ++own) {
            const auto gap = [&](std::size_t axis) HWY_ATTR {
                return hn::Max(hn::Sub(load(second.planes[axis], lane), hn::Set(tag, first.planes[axis + 3][own])),
                               hn::Sub(hn::Set(tag, first.planes[axis][own]), load(second.planes[axis + 3], lane)));
            };
            const Lanes widest = hn::Max(hn::Max(gap(0), gap(1)), gap(2));
            bits |= std::uint64_t{bits_of(hn::Le(widest, hn::Zero(tag)), lane)} << (own * BoxTree::width);
        }
    }
    return bits;
}

/// Level by level, each pair of nodes that touch gives the pairs of their children that do.
void pair_up(const BoxTree& tree, std::vector<BoxTree::Pair>& pairs) {
    constexpr std::uint32_t width = BoxTree::width;
    constexpr std::uint64_t later_lanes = 0x0080c0e0f0f8fcfe;
    std::vector<BoxTree::Pair> nodes;
    std::vector<BoxTree::Pair> children;
    for (std::size_t level = tree.levels().size(); level-- > 0; nodes.swap(children)) {
        const std::vector<BoxTree::Node>& row = tree.levels()[level];
        children.clear();
        const auto descend = [&](std::uint32_t first, std::uint32_t second, std::uint64_t wanted) HWY_ATTR {
            for (std::uint64_t bits = touching_lanes(row[first], row[second]) & wanted; bits != 0; bits &= bits - 1) {
                const auto bit = static_cast<std::uint32_t>(std::countr_zero(bits));
                children.push_back({first * width + bit / width, second * width + bit % width});
            }
        };
        for (std::uint32_t node = 0; node < row.size(); ++node) {
            descend(node, node, later_lanes);
        }
        for (const auto [first, second] : nodes) {
            descend(first, second, ~std::uint64_t{0});
        }
    }
    for (const auto [first, second] : nodes) {
        pairs.push_back({tree.item_at(first), tree.item_at(second)});
    }
}

} // namespace
} // namespace tickyard::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickyard {
namespace {

HWY_EXPORT(visit_along);
HWY_EXPORT(pair_up);

} // namespace

void BoxTree::visit(const Bounds& box, Vec3 move, FunctionRef<void(std::uint32_t)> visitor) const {
    // An empty lane rejects every finite query, but not an endless or undefined one.
    if (!levels_.empty() && std::isfinite(length_squared(box.low) + length_squared(box.high + move))) {
        HWY_DYNAMIC_DISPATCH(visit_along)(*this, box, move, visitor);
    }
}

void BoxTree::find_pairs(std::vector<Pair>& pairs) const {
    HWY_DYNAMIC_DISPATCH(pair_up)(*this, pairs);
}

} // namespace tickyard
#endif
