#include "geometry/tree.h"

#include "core/assert.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace tickyard {
namespace {

struct Item {
    Bounds bounds;
    std::uint32_t triangle;
};

/// Half the surface area, which is enough for comparing.
float area(const Bounds& bounds) {
    const Vec3 size = bounds.size();
    return bounds.empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

struct Group {
    Bounds bounds;
    std::size_t count = 0;

    void add(const Group& other) {
        bounds.add(other.bounds);
        count += other.count;
    }

    /// A leaf costs the same full or not.
    float cost() const {
        const std::size_t leaves = (count + TriangleTree::width - 1) / TriangleTree::width;
        return area(bounds) * static_cast<float>(leaves);
    }
};

struct Part {
    std::span<Item> items;
    Bounds bounds;

    Part() = default;
    explicit Part(std::span<Item> members) : items(members) {
        for (const Item& item : items) {
            bounds.add(item.bounds);
        }
    }

    bool fits_a_leaf() const { return items.size() <= TriangleTree::width; }
};

/// Sorts items into bins by one measure: their centre along an axis or, as a fourth "axis", their size. Splitting by
/// size sets the ground's few huge triangles apart, which would otherwise swell every box they fell into.
class Binning {
public:
    static constexpr int measures = 4;
    static constexpr std::size_t most_bins = 64;

    Binning(std::span<const Item> items, int measure) : measure_(measure), bins_(std::min(items.size(), most_bins)) {
        float high = -infinity;
        for (const Item& item : items) {
            low_ = std::min(low_, value(item));
            high = std::max(high, value(item));
        }
        scale_ = high - low_ > 1e-12f ? static_cast<float>(bins_) / (high - low_) : 0;
    }

    std::size_t bins() const { return bins_; }

    std::size_t bin(const Item& item) const {
        return std::min(bins_ - 1, static_cast<std::size_t>((value(item) - low_) * scale_));
    }

private:
    float value(const Item& item) const { return measure_ < 3 ? item.bounds.centre()[measure_] : area(item.bounds); }

    int measure_;
    std::size_t bins_;
    float low_ = infinity;
    float scale_ = 0;
};

/// Reorders the items and returns how many go left; 0 if no measure tells them apart.
std::size_t split_by_cost(std::span<Item> items) {
    float least = infinity;
    std::optional<Binning> best;
    std::size_t first_right = 0;
    for (int measure = 0; measure < Binning::measures; ++measure) {
        const Binning binning(items, measure);
        std::array<Group, Binning::most_bins> groups;
        for (const Item& item : items) {
            groups[binning.bin(item)].add({item.bounds, 1});
        }
        std::array<float, Binning::most_bins> right_costs{};
        Group right;
        for (std::size_t bin = binning.bins(); bin-- > 1;) {
            right.add(groups[bin]);
            right_costs[bin] = right.cost();
        }
        Group left;
        for (std::size_t bin = 1; bin < binning.bins(); ++bin) {
            left.add(groups[bin - 1]);
            const float cost = left.cost() + right_costs[bin];
            if (left.count > 0 && left.count < items.size() && cost < least) {
                least = cost;
                best = binning;
                first_right = bin;
            }
        }
    }
    if (!best) {
        return 0;
    }
    // Both sides keep their order, so every standard library builds the same tree. `stable_partition` would allocate.
    const auto goes_right = [&](const Item& item) { return best->bin(item) >= first_right; };
    std::vector<Item> right;
    right.reserve(items.size());
    std::ranges::copy_if(items, std::back_inserter(right), goes_right);
    const auto middle = std::remove_if(items.begin(), items.end(), goes_right);
    std::ranges::copy(right, middle);
    return static_cast<std::size_t>(middle - items.begin());
}

/// Grows a box past anything that rounding could put outside it.
Bounds padded(const Bounds& bounds) {
    const Vec3 reach = max(bounds.high, -bounds.low);
    const Vec3 pad = reach * 1e-6f + Vec3{1e-5f, 1e-5f, 1e-5f};
    return {bounds.low - pad, bounds.high + pad};
}

std::size_t count_triangles(const TriangleTree& tree) {
    std::size_t count = 0;
    for (const TriangleTree::Leaf& leaf : tree.leaves) {
        count += static_cast<std::size_t>(std::popcount(leaf.used));
    }
    return count;
}

std::uint32_t add_leaf(TriangleTree& tree, std::span<const Triangle> triangles, std::span<const Item> items) {
    TICKYARD_ASSERT(!items.empty() && items.size() <= TriangleTree::width);
    TriangleTree::Leaf leaf{};
    for (std::size_t lane = 0; lane < items.size(); ++lane) {
        const Triangle& triangle = triangles[items[lane].triangle];
        const auto put = [&](std::array<TriangleTree::Floats, 3>& rows, Vec3 vector) {
            rows[0][lane] = vector.x;
            rows[1][lane] = vector.y;
            rows[2][lane] = vector.z;
        };
        put(leaf.corners[0], triangle.a);
        put(leaf.corners[1], triangle.b);
        put(leaf.corners[2], triangle.c);
        put(leaf.normal, triangle.normal);
        leaf.triangles[lane] = items[lane].triangle;
        leaf.flags[lane] = triangle.flags;
        leaf.used |= 1U << lane;
        leaf.two_sided |= triangle.two_sided() ? 1U << lane : 0;
    }
    tree.leaves.push_back(leaf);
    return static_cast<std::uint32_t>(tree.leaves.size() - 1) | TriangleTree::leaf_bit;
}

std::uint32_t add_node(TriangleTree& tree, std::span<const Triangle> triangles, const Part& whole, std::size_t depth) {
    TICKYARD_ASSERT(depth < TriangleTree::deepest);
    std::array<Part, TriangleTree::width> parts{whole};
    std::size_t count = whole.items.empty() ? 0 : 1;
    // Near the depth limit only halving is sure to finish in time: eleven levels of it hold 2^32 triangles.
    const bool halve = depth + 12 >= TriangleTree::deepest;
    const auto urgency = [&](const Part& part) {
        return std::tuple(!part.fits_a_leaf(), halve ? 0 : area(part.bounds), part.items.size());
    };
    while (count > 0 && count < TriangleTree::width) {
        Part& largest = *std::ranges::max_element(std::span(parts).first(count), {}, urgency);
        if (largest.fits_a_leaf()) {
            break;
        }
        const std::span<Item> items = largest.items;
        const std::size_t cheapest = halve ? 0 : split_by_cost(items);
        const std::size_t left = cheapest > 0 ? cheapest : items.size() / 2;
        TICKYARD_ASSERT(left > 0 && left < items.size());
        largest = Part(items.first(left));
        parts[count++] = Part(items.subspan(left));
    }

    const auto index = static_cast<std::uint32_t>(tree.nodes.size());
    tree.nodes.emplace_back();
    TriangleTree::Node node{};
    for (std::size_t lane = 0; lane < TriangleTree::width; ++lane) {
        const Part& part = parts[lane];
        const Bounds box = lane < count ? padded(part.bounds) : Bounds{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            node.planes[axis][lane] = box.low[static_cast<int>(axis)];
            node.planes[axis + 3][lane] = box.high[static_cast<int>(axis)];
        }
        if (lane < count) {
            node.children[lane] =
                part.fits_a_leaf() ? add_leaf(tree, triangles, part.items) : add_node(tree, triangles, part, depth + 1);
        }
    }
    tree.nodes[index] = node;
    return index;
}

} // namespace

TriangleTree build_tree(std::span<const Triangle> triangles) {
    std::vector<Item> items;
    items.reserve(triangles.size());
    for (std::uint32_t index = 0; index < triangles.size(); ++index) {
        if (triangles[index].normal != Vec3{}) {
            items.push_back({triangles[index].bounds(), index});
        }
    }
    TriangleTree tree;
    add_node(tree, triangles, Part(items), 0);
    TICKYARD_ASSERT(count_triangles(tree) == items.size());
    return tree;
}

} // namespace tickyard
