// Highway compiles this file once for each instruction set, and picks one when the program runs.
#include "geometry/box_tree.h"

#include "core/assert.h"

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

/// `lanes_met` gives a bit for each box of a node that is to be gone into.
HWY_INLINE void descend(const BoxTree& tree, const auto& lanes_met, FunctionRef<void(std::uint32_t)> visitor) {
    constexpr std::size_t deepest = 11;
    TICKYARD_ASSERT(tree.levels().size() <= deepest && tree.levels().back().size() == 1);
    std::array<Branch, deepest * BoxTree::width> stack; // NOLINT(cppcoreguidelines-pro-type-member-init)
    stack[0] = {static_cast<std::uint32_t>(tree.levels().size() - 1), 0};
    for (std::size_t count = 1; count > 0;) {
        const Branch branch = stack[--count];
        for (std::uint32_t met = lanes_met(tree.levels()[branch.level][branch.place]); met != 0;) {
            const auto child = static_cast<std::uint32_t>(take_lane(met)) + branch.place * BoxTree::width;
            if (branch.level == 0) {
                visitor(tree.item_at(child));
            } else {
                stack[count++] = {branch.level - 1, child};
            }
        }
    }
}

void visit_along(const BoxTree& tree, const Bounds& box, Vec3 move, FunctionRef<void(std::uint32_t)> visitor) {
    const Slabs slabs(box, move);
    TriangleTree::Floats entries;
    descend(tree, [&](const BoxTree::Node& node) HWY_ATTR { return slabs.meet(node.planes, 1, entries); }, visitor);
}

HWY_INLINE std::uint32_t lanes_touching(const BoxTree::Node& node, const Bounds& box) {
    std::uint32_t touching = 0;
    for (std::size_t lane = 0; lane < BoxTree::width; lane += stride) {
        const auto spans = [&](std::size_t axis, float low, float high) HWY_ATTR {
            return hn::And(hn::Le(load(node.planes[axis], lane), hn::Set(tag, high)),
                           hn::Ge(load(node.planes[axis + 3], lane), hn::Set(tag, low)));
        };
        touching |= bits_of(hn::And(hn::And(spans(0, box.low.x, box.high.x), spans(1, box.low.y, box.high.y)),
                                    spans(2, box.low.z, box.high.z)),
                            lane);
    }
    return touching;
}

void visit_touching(const BoxTree& tree, const Bounds& box, FunctionRef<void(std::uint32_t)> visitor) {
    descend(tree, [box](const BoxTree::Node& node) HWY_ATTR { return lanes_touching(node, box); }, visitor);
}

/// Pairs of places in two rows of the tree, as two lists.
struct Candidates {
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> boxes;
    std::size_t count = 0;

    /// Makes room for so many more, and for a whole vector after them.
    void make_room(std::size_t more) {
        if (nodes.size() < count + more + BoxTree::width) {
            nodes.resize(std::bit_ceil(count + more + BoxTree::width));
            boxes.resize(nodes.size());
        }
    }
};

/// For each set of lanes, their numbers. Highway's own Compress builds its table anew on every call.
alignas(32) constexpr auto lanes_in = [] {
    std::array<std::array<std::uint32_t, BoxTree::width>, 1 << BoxTree::width> table{};
    for (std::uint32_t lanes = 0; lanes < table.size(); ++lanes) {
        for (std::uint32_t rest = lanes, count = 0; rest != 0; rest &= rest - 1) {
            table[lanes][count++] = static_cast<std::uint32_t>(std::countr_zero(rest));
        }
    }
    return table;
}();

/// Tests each candidate's box against the eight of its node. Where they touch they change roles, so that the box is
/// the next to be opened as a node. In `one_row`, a box meets only those after it in its own node.
template <bool one_row>
void open_nodes(const Candidates& from, const BoxTree::Node* nodes, const BoxTree::Node* boxes, std::size_t most,
                Candidates& to) {
    constexpr std::uint32_t width = BoxTree::width;
    constexpr std::size_t batch = 256;
    const hn::RebindToUnsigned<Tag> whole;
    const std::uint32_t* const from_nodes = from.nodes.data();
    const std::uint32_t* const from_boxes = from.boxes.data();
    to.count = 0;
    for (std::size_t at = 0; at < from.count && to.count <= most;) {
        to.make_room(batch * width);
        std::uint32_t* const to_nodes = to.nodes.data();
        std::uint32_t* const to_boxes = to.boxes.data();
        std::size_t count = to.count;
        // Nothing here branches on what touches, which no processor could predict.
        for (const std::size_t end = std::min(at + batch, from.count); at < end; ++at) {
            const std::uint32_t box = from_boxes[at];
            const std::uint32_t node = from_nodes[at];
            const std::uint32_t wanted = one_row && box / width == node ? ~1U << box % width : ~0U;
            const std::uint32_t touching = lanes_touching(nodes[node], boxes[box / width].box(box % width)) & wanted;
            for (std::size_t lane = 0; lane < width; lane += stride) {
                const auto lanes = hn::Load(whole, lanes_in[touching].data() + lane);
                hn::StoreU(hn::Set(whole, box), whole, to_nodes + count + lane);
                hn::StoreU(hn::Add(lanes, hn::Set(whole, node * width)), whole, to_boxes + count + lane);
            }
            count += hwy::PopCount(touching);
        }
        to.count = count;
    }
}

/// Level by level, each pair of nodes that touch gives the pairs of their children that do. Opening one node and then
/// the other takes far fewer tests than all eight boxes against all eight.
bool pair_up(const BoxTree& tree, std::size_t most, std::vector<BoxTree::Pair>& pairs) {
    const auto levels = tree.levels();
    // They mean nothing between calls, and are kept only for their memory.
    thread_local Candidates touching;
    thread_local Candidates half_open;
    half_open.count = 0;
    for (std::size_t level = levels.size(); level-- > 0;) {
        const BoxTree::Node* row = levels[level].data();
        if (level + 1 < levels.size()) {
            open_nodes<false>(touching, row, levels[level + 1].data(), most, half_open);
        }
        // Boxes of one node may touch too.
        const std::size_t places = levels[level].size() * BoxTree::width;
        half_open.make_room(places);
        for (std::uint32_t place = 0; place < places; ++place) {
            half_open.nodes[half_open.count] = place / BoxTree::width;
            half_open.boxes[half_open.count++] = place;
        }
        open_nodes<true>(half_open, row, row, most, touching);
        if (half_open.count > most || touching.count > most) {
            return false;
        }
    }
    pairs.resize(touching.count);
    for (std::size_t at = 0; at < touching.count; ++at) {
        pairs[at] = {tree.item_at(touching.nodes[at]), tree.item_at(touching.boxes[at])};
    }
    return true;
}

} // namespace
} // namespace tickyard::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickyard {
namespace {

HWY_EXPORT(visit_along);
HWY_EXPORT(visit_touching);
HWY_EXPORT(pair_up);

} // namespace

void BoxTree::visit(const Bounds& box, Vec3 move, FunctionRef<void(std::uint32_t)> visitor) const {
    // An empty lane rejects every finite query, but not an endless or undefined one.
    if (levels_.empty() || !std::isfinite(length_squared(box.low) + length_squared(box.high + move))) {
        return;
    }
    if (move == Vec3{}) {
        HWY_DYNAMIC_DISPATCH(visit_touching)(*this, box, visitor);
    } else {
        HWY_DYNAMIC_DISPATCH(visit_along)(*this, box, move, visitor);
    }
}

std::optional<std::vector<BoxTree::Pair>> BoxTree::pairs(std::size_t most) const {
    std::vector<Pair> pairs;
    return HWY_DYNAMIC_DISPATCH(pair_up)(*this, most, pairs) ? std::optional(std::move(pairs)) : std::nullopt;
}

} // namespace tickyard
#endif
