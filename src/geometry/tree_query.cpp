// Highway compiles this file once for each instruction set, scalar included, and picks one when the program runs.
// Lanes never mix and nothing is fused, so all of them give the same bits.
#include "geometry/tree.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/tree_query.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "geometry/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace tickyard::HWY_NAMESPACE {
namespace {

constexpr std::size_t stack_size = TriangleTree::deepest * (TriangleTree::width - 1) + 1;

/// `intersect` for a whole leaf.
class LeafTest {
public:
    HWY_INLINE explicit LeafTest(const Ray& ray)
        : ray_(ray), shear_(ray.direction), origin_{ray.origin.x, ray.origin.y, ray.origin.z} {}

    /// A bit for each triangle hit within `limit`.
    HWY_INLINE std::uint32_t hit(const TriangleTree::Leaf& leaf, float limit, TriangleTree::Floats& distances) const {
        const std::uint32_t two_sided = ray_.hit_backs ? ~0U : leaf.two_sided;
        const Lanes zero = hn::Zero(tag);
        std::uint32_t hits = 0;
        for (std::size_t lane = 0; lane < TriangleTree::width; lane += stride) {
            const std::uint32_t covering = cover(leaf, lane);
            if (covering == 0) {
                continue;
            }
            const auto along_normal = [&](Lanes x, Lanes y, Lanes z) HWY_ATTR {
                const Lanes plan =
                    hn::Add(hn::Mul(load(leaf.normal[0], lane), x), hn::Mul(load(leaf.normal[1], lane), y));
                return hn::Add(plan, hn::Mul(load(leaf.normal[2], lane), z));
            };
            const Vec3 direction = ray_.direction;
            const Lanes facing =
                along_normal(hn::Set(tag, direction.x), hn::Set(tag, direction.y), hn::Set(tag, direction.z));
            const Lanes height =
                along_normal(offset(leaf, 0, 0, lane), offset(leaf, 0, 1, lane), offset(leaf, 0, 2, lane));
            const Lanes distance = hn::Div(height, facing);
            hn::StoreU(distance, tag, distances.data() + lane);
            const std::uint32_t visible =
                bits_of(hn::Lt(facing, zero), lane) | (bits_of(hn::Gt(facing, zero), lane) & two_sided);
            hits |= covering & visible &
                    bits_of(hn::And(hn::Ge(distance, zero), hn::Le(distance, hn::Set(tag, limit))), lane);
        }
        for (std::uint32_t rest = ray_.ignore != 0 ? hits : 0; rest != 0;) {
            const std::size_t lane = take_lane(rest);
            if ((leaf.flags[lane] & ray_.ignore) != 0) {
                hits &= ~(1U << lane);
            }
        }
        return hits;
    }

private:
    struct Point {
        Lanes x;
        Lanes y;
    };

    HWY_INLINE Lanes offset(const TriangleTree::Leaf& leaf, std::size_t corner, int axis, std::size_t lane) const {
        const auto row = static_cast<std::size_t>(axis);
        return hn::Sub(load(leaf.corners[corner][row], lane), hn::Set(tag, origin_[row]));
    }

    HWY_INLINE Point sheared(const TriangleTree::Leaf& leaf, std::size_t corner, std::size_t lane) const {
        const Lanes z = offset(leaf, corner, shear_.z, lane);
        return {hn::Sub(offset(leaf, corner, shear_.x, lane), hn::Mul(hn::Set(tag, shear_.x_per_z), z)),
                hn::Sub(offset(leaf, corner, shear_.y, lane), hn::Mul(hn::Set(tag, shear_.y_per_z), z))};
    }

    HWY_INLINE std::uint32_t cover(const TriangleTree::Leaf& leaf, std::size_t lane) const {
        const Point a = sheared(leaf, 0, lane);
        const Point b = sheared(leaf, 1, lane);
        const Point c = sheared(leaf, 2, lane);
        const Lanes u = hn::Sub(hn::Mul(b.x, c.y), hn::Mul(b.y, c.x));
        const Lanes v = hn::Sub(hn::Mul(c.x, a.y), hn::Mul(c.y, a.x));
        const Lanes w = hn::Sub(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x));
        const Lanes zero = hn::Zero(tag);
        const auto inside = hn::Or(hn::Ge(hn::Min(hn::Min(u, v), w), zero), hn::Le(hn::Max(hn::Max(u, v), w), zero));
        return bits_of(inside, lane) & leaf.used;
    }

    const Ray& ray_;
    RayShear shear_;
    std::array<float, 3> origin_;
};

/// Walks depth first, in no useful order. `meet` gives a node's children to enter; `enter` takes a leaf and returns
/// whether to go on.
template <class Meet, class Enter>
HWY_INLINE bool walk(const TriangleTree& tree, const Meet& meet, const Enter& enter) {
    std::array<std::uint32_t, stack_size> stack; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t top = 0;
    for (std::uint32_t next = 0;;) {
        if ((next & TriangleTree::leaf_bit) == 0) {
            const TriangleTree::Node& node = tree.nodes[next];
            if (std::uint32_t met = meet(node.planes); met != 0) {
                next = node.children[take_lane(met)];
                while (met != 0) {
                    stack[top++] = node.children[take_lane(met)];
                }
                continue;
            }
        } else if (!enter(tree.leaves[next & ~TriangleTree::leaf_bit])) {
            return false;
        }
        if (top == 0) {
            return true;
        }
        next = stack[--top];
    }
}

/// Tests each triangle's bounds with the same `meet` as the nodes.
template <class Meet>
HWY_INLINE bool visit_met(const TriangleTree& tree, const Meet& meet, TriangleVisitor visit) {
    return walk(tree, meet, [&](const TriangleTree::Leaf& leaf) HWY_ATTR {
        alignas(32) std::array<TriangleTree::Floats, 6> planes; // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (std::size_t lane = 0; lane < TriangleTree::width; lane += stride) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const Lanes a = load(leaf.corners[0][axis], lane);
                const Lanes b = load(leaf.corners[1][axis], lane);
                const Lanes c = load(leaf.corners[2][axis], lane);
                hn::Store(hn::Min(hn::Min(a, b), c), tag, planes[axis].data() + lane);
                hn::Store(hn::Max(hn::Max(a, b), c), tag, planes[axis + 3].data() + lane);
            }
        }
        for (std::uint32_t met = meet(planes) & leaf.used; met != 0;) {
            if (!visit(leaf.triangles[take_lane(met)])) {
                return false;
            }
        }
        return true;
    });
}

/// A distance that is not negative, and an index, as one number that sorts by both. The least of two is then found
/// with no branch, and branches that go either way are most of what a ray costs.
using SortKey = std::int64_t;

HWY_INLINE SortKey sort_key(float distance, std::uint32_t index) {
    return SortKey{std::bit_cast<std::int32_t>(distance)} << 32 | index;
}

HWY_INLINE float distance_of(SortKey both) {
    return std::bit_cast<float>(static_cast<std::int32_t>(both >> 32));
}

/// Returns how many are left.
HWY_INLINE std::size_t drop_beyond(SortKey limit, std::span<SortKey> stack) {
    std::size_t kept = 0;
    for (const SortKey each : stack) {
        stack[kept] = each;
        kept += each >> 32 <= limit >> 32;
    }
    return kept;
}

HWY_INLINE TreeHit closest_under(const TriangleTree::Node& root, const TriangleTree& tree, const Ray& ray) {
    const Slabs slabs({ray.origin, ray.origin}, ray.direction);
    const LeafTest test(ray);
    // Adding zero turns a negative one positive.
    SortKey best = sort_key(std::min(ray.length, std::numeric_limits<float>::max()) + 0.0f, TreeHit::none);
    float limit = distance_of(best);
    std::array<SortKey, stack_size> stack; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t top = 0;
    TriangleTree::Floats distances;
    for (const TriangleTree::Node* node = &root;;) {
        std::uint32_t next = 0;
        if (std::uint32_t met = slabs.meet(node->planes, limit, distances); met != 0) {
            // Enter the nearest child first: its hits may rule out the others.
            const std::size_t first = take_lane(met);
            next = node->children[first];
            for (SortKey nearest = sort_key(distances[first], next); met != 0;) {
                const std::size_t lane = take_lane(met);
                const SortKey other = sort_key(distances[lane], node->children[lane]);
                const SortKey both = nearest ^ other;
                nearest = std::min(nearest, other);
                stack[top++] = both ^ nearest;
                next = static_cast<std::uint32_t>(nearest);
            }
        } else if (top > 0) {
            next = static_cast<std::uint32_t>(stack[--top]);
        } else {
            return {limit, static_cast<std::uint32_t>(best)};
        }
        for (; (next & TriangleTree::leaf_bit) != 0; next = static_cast<std::uint32_t>(stack[--top])) {
            const TriangleTree::Leaf& leaf = tree.leaves[next & ~TriangleTree::leaf_bit];
            for (std::uint32_t hits = test.hit(leaf, limit, distances); hits != 0;) {
                const std::size_t lane = take_lane(hits);
                best = std::min(best, sort_key(distances[lane] + 0.0f, leaf.triangles[lane]));
                limit = distance_of(best);
                top = drop_beyond(best, std::span(stack.data(), top));
            }
            if (top == 0) {
                return {limit, static_cast<std::uint32_t>(best)};
            }
        }
        node = &tree.nodes[next];
    }
}

TreeHit find_closest_hit(const TriangleTree& tree, const Ray& ray) {
    return closest_under(tree.nodes.front(), tree, ray);
}

HWY_INLINE std::uint32_t lanes_meeting(const std::array<TriangleTree::Floats, 6>& planes, const Bounds& box) {
    std::uint32_t met = 0;
    for (std::size_t lane = 0; lane < TriangleTree::width; lane += stride) {
        const auto spans = [&](std::size_t axis, float low, float high) HWY_ATTR {
            return hn::And(hn::Le(load(planes[axis], lane), hn::Set(tag, high)),
                           hn::Ge(load(planes[axis + 3], lane), hn::Set(tag, low)));
        };
        const auto plan = hn::And(spans(0, box.low.x, box.high.x), spans(1, box.low.y, box.high.y));
        met |= bits_of(hn::And(plan, spans(2, box.low.z, box.high.z)), lane);
    }
    return met;
}

/// A temporary root for a box: nodes are replaced by those of their children that meet the box, while they fit.
TriangleTree::Node root_within(const TriangleTree& tree, const Bounds& box) {
    TriangleTree::Node root = tree.nodes.front();
    std::uint32_t taken = lanes_meeting(root.planes, box);
    for (std::uint32_t untried = taken; untried != 0;) {
        const std::size_t lane = take_lane(untried);
        if ((root.children[lane] & TriangleTree::leaf_bit) != 0) {
            continue;
        }
        const TriangleTree::Node& node = tree.nodes[root.children[lane]];
        std::uint32_t met = lanes_meeting(node.planes, box);
        if (std::popcount(taken) - 1 + std::popcount(met) > int{TriangleTree::width}) {
            continue;
        }
        for (taken &= ~(1U << lane); met != 0;) {
            const std::size_t from = take_lane(met);
            const auto to = static_cast<std::size_t>(std::countr_one(taken));
            for (std::size_t plane = 0; plane < root.planes.size(); ++plane) {
                root.planes[plane][to] = node.planes[plane][from];
            }
            root.children[to] = node.children[from];
            taken |= 1U << to;
            untried |= 1U << to;
        }
    }
    for (std::uint32_t unused = ~taken & 0xff; unused != 0;) {
        const std::size_t lane = take_lane(unused);
        root.planes[0][lane] = infinity;
        root.planes[3][lane] = -infinity;
    }
    return root;
}

void find_closest_hits(const TriangleTree& tree, const Bounds& box, std::span<const Ray> rays,
                       std::span<TreeHit> hits) {
    const TriangleTree::Node root = root_within(tree, box);
    for (std::size_t index = 0; index < rays.size(); ++index) {
        hits[index] = closest_under(root, tree, rays[index]);
    }
}

bool find_any_hit(const TriangleTree& tree, const Ray& ray) {
    const Slabs slabs({ray.origin, ray.origin}, ray.direction);
    const LeafTest test(ray);
    const float limit = std::min(ray.length, std::numeric_limits<float>::max());
    TriangleTree::Floats unused;
    return !walk(
        tree, [&](const auto& planes) HWY_ATTR { return slabs.meet(planes, limit, unused); },
        [&](const TriangleTree::Leaf& leaf) HWY_ATTR { return test.hit(leaf, limit, unused) == 0; });
}

bool find_in_box(const TriangleTree& tree, const Bounds& box, TriangleVisitor visit) {
    return visit_met(tree, [&](const auto& planes) HWY_ATTR { return lanes_meeting(planes, box); }, visit);
}

bool find_in_swept_box(const TriangleTree& tree, const Bounds& box, Vec3 move, TriangleVisitor visit) {
    const Slabs slabs(box, move);
    TriangleTree::Floats unused;
    return visit_met(tree, [&](const auto& planes) HWY_ATTR { return slabs.meet(planes, 1, unused); }, visit);
}

} // namespace
} // namespace tickyard::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickyard {
namespace {

HWY_EXPORT(find_closest_hit);
HWY_EXPORT(find_closest_hits);
HWY_EXPORT(find_any_hit);
HWY_EXPORT(find_in_box);
HWY_EXPORT(find_in_swept_box);

/// An unused child's empty box rejects every finite query, but not an endless or undefined one.
bool finite(Vec3 a, Vec3 b) {
    return std::isfinite(length_squared(a) + length_squared(b));
}

} // namespace

TreeHit closest_hit(const TriangleTree& tree, const Ray& ray) {
    if (!finite(ray.origin, ray.direction)) {
        return {ray.length, TreeHit::none};
    }
    return HWY_DYNAMIC_DISPATCH(find_closest_hit)(tree, ray);
}

void closest_hits(const TriangleTree& tree, std::span<const Ray> rays, std::span<TreeHit> hits) {
    Bounds box;
    float size = 0;
    for (const Ray& ray : rays) {
        const Vec3 end = ray.origin + ray.direction * ray.length;
        box.add(Bounds{min(ray.origin, end), max(ray.origin, end)});
        size += length_squared(ray.origin) + length_squared(end);
    }
    if (!std::isfinite(size)) {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return closest_hit(tree, ray); });
        return;
    }
    // The box is grown by more than rounding can have moved a ray's end.
    HWY_DYNAMIC_DISPATCH(find_closest_hits)(tree, box.grown(1e-6f * std::sqrt(size)), rays, hits);
}

bool any_hit(const TriangleTree& tree, const Ray& ray) {
    return finite(ray.origin, ray.direction) && HWY_DYNAMIC_DISPATCH(find_any_hit)(tree, ray);
}

bool visit_box(const TriangleTree& tree, const Bounds& box, TriangleVisitor visit) {
    return !finite(box.low, box.high) || HWY_DYNAMIC_DISPATCH(find_in_box)(tree, box, visit);
}

bool visit_swept_box(const TriangleTree& tree, const Bounds& box, Vec3 move, TriangleVisitor visit) {
    return !finite(box.low, box.high + move) || HWY_DYNAMIC_DISPATCH(find_in_swept_box)(tree, box, move, visit);
}

} // namespace tickyard
#endif
