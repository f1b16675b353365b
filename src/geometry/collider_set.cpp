#include "geometry/collider_set.h"

#include "geometry/packed.h"
#include "tickyard/core/error.h"

#include <numeric>

namespace tickyard {
namespace {

/// Wider than the shape by more than rounding, so that the tree never hides a touch.
inline Bounds loose_bounds(const Convex& shape) {
    const auto along = [&](int axis) { return packed::absolute(packed::pack(shape.axes[axis])) * shape.half[axis]; };
    const packed::Floats extent = along(0) + along(1) + along(2) + (shape.radius + 8 * touching_depth(shape, shape));
    return {packed::unpack(packed::pack(shape.centre) - extent), packed::unpack(packed::pack(shape.centre) + extent)};
}

inline Bounds box_of(const Collider& collider) {
    return collider.layers != 0 ? loose_bounds(collider.shape) : Bounds{};
}

void keep_first(std::optional<ColliderHit>& first, ColliderId id, const std::optional<Hit>& hit) {
    if (hit && (!first || std::pair(hit->at, id) < std::pair(first->hit.at, first->id))) {
        first = ColliderHit{id, *hit};
    }
}

struct Found {
    BoxTree::Pair pair;
    Contact contact;
};

constexpr std::size_t most_contacts = 1'000'000;

/// Few enough for their shapes to stay in the nearest cache.
constexpr std::size_t pairs_at_once = 128;

/// Pairs of the same kinds of shape are tested together, so that the processor can predict the branches.
void test_pairs(std::span<const BoxTree::Pair> pairs, std::span<const Collider> colliders,
                std::span<const std::uint64_t> masks, std::vector<Found>& found) {
    std::array<std::array<BoxTree::Pair, pairs_at_once>, 4> by_kind; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::array<std::size_t, 4> counts{};
    for (const auto [one, other] : pairs) {
        const std::uint32_t a = std::min(one, other);
        const std::uint32_t b = one ^ other ^ a;
        __builtin_prefetch(&colliders[a].shape);
        __builtin_prefetch(&colliders[b].shape);
        if (((masks[a] & colliders[b].layers) | (masks[b] & colliders[a].layers)) != 0) {
            const std::size_t kind = 2 * colliders[a].shape.is_round() + colliders[b].shape.is_round();
            by_kind[kind][counts[kind]++] = {a, b};
        }
    }
    for (std::size_t kind = 0; kind < by_kind.size(); ++kind) {
        for (const auto [a, b] : std::span(by_kind[kind]).first(counts[kind])) {
            if (const std::optional<Contact> touch = contact(colliders[a].shape, colliders[b].shape)) {
                found.push_back({{a, b}, *touch});
            }
        }
    }
}

/// A counting sort by the first of each pair, after which few are out of place.
std::vector<ColliderContact> in_order(std::span<const Found> found, std::span<const Collider> colliders) {
    std::vector<std::uint32_t> starts(found.size() > 32 ? colliders.size() : 0);
    std::vector<ColliderContact> sorted(found.size());
    for (std::size_t i = 0; i < found.size() && !starts.empty(); ++i) {
        ++starts[found[i].pair[0]];
    }
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const auto [a, b] = found[i].pair;
        sorted[starts.empty() ? i : starts[a]++] = {colliders[a].id, colliders[b].id, found[i].contact};
    }
    const auto key = [](const ColliderContact& each) { return std::pair(each.a, each.b); };
    for (auto at = sorted.begin(); (at = std::ranges::is_sorted_until(at, sorted.end(), {}, key)) != sorted.end();) {
        const auto of_another = [&](const ColliderContact& each) { return !starts.empty() && each.a != at->a; };
        const auto first = std::find_if(std::reverse_iterator(at), sorted.rend(), of_another).base();
        at = std::find_if(at, sorted.end(), of_another);
        std::ranges::sort(first, at, {}, key);
    }
    return sorted;
}

} // namespace

void check_contact_count(std::size_t count) {
    if (count > most_contacts) {
        throw Error("more than a million pairs of colliders touch at once, as 1500 in one place would",
                    "spread them out, or listen for touches on fewer of them");
    }
}

std::vector<ColliderId> ColliderSet::assign(std::span<const Collider> colliders) {
    colliders_.resize(colliders.size());
    boxes_.resize(colliders.size());
    // In one pass, since thousands of them outgrow the nearer caches.
    bool ordered = true;
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        colliders_[i] = colliders[i];
        boxes_[i] = box_of(colliders[i]);
        ordered = ordered && (i == 0 || colliders[i - 1].id < colliders[i].id);
    }
    std::vector<ColliderId> repeated;
    if (ordered) {
        tree_.build(boxes_);
        changes_ = 0;
    } else {
        std::ranges::stable_sort(colliders_, {}, &Collider::id);
        for (std::size_t i = 1; i < colliders_.size(); ++i) {
            if (colliders_[i].id == colliders_[i - 1].id && (repeated.empty() || repeated.back() != colliders_[i].id)) {
                repeated.push_back(colliders_[i].id);
            }
        }
        colliders_.erase(std::ranges::unique(colliders_, {}, &Collider::id).begin(), colliders_.end());
        build_tree();
    }
    return repeated;
}

void ColliderSet::build_tree() {
    boxes_.resize(colliders_.size());
    std::ranges::transform(colliders_, boxes_.begin(), box_of);
    tree_.build(boxes_);
    changes_ = 0;
}

std::size_t ColliderSet::index_of(ColliderId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(colliders_, id, {}, &Collider::id) - colliders_.begin());
}

void ColliderSet::put(const Collider& collider) {
    const std::size_t index = index_of(collider.id);
    const bool known = index < colliders_.size() && colliders_[index].id == collider.id;
    const bool shifts_others = !known && index < colliders_.size();
    if (known) {
        colliders_[index] = collider;
    } else {
        colliders_.insert(colliders_.begin() + static_cast<std::ptrdiff_t>(index), collider);
    }
    if (shifts_others || ++changes_ > 16 + colliders_.size() / 2) {
        build_tree();
    } else {
        tree_.set(static_cast<std::uint32_t>(index), box_of(collider));
    }
}

void ColliderSet::remove(ColliderId id) {
    if (find(id) != nullptr) {
        put({.id = id, .layers = 0});
    }
}

const Collider* ColliderSet::find(ColliderId id) const {
    const std::size_t index = index_of(id);
    const bool there = index < colliders_.size() && colliders_[index].id == id && colliders_[index].layers != 0;
    return there ? &colliders_[index] : nullptr;
}

std::optional<ColliderHit> ColliderSet::cast(const Ray& ray, const ColliderFilter& filter) const {
    constexpr float across_any_world = 1e12f;
    std::optional<ColliderHit> first;
    tree_.visit({ray.origin, ray.origin}, ray.direction * std::min(ray.length, across_any_world),
                [&](std::uint32_t index) {
                    if (const Collider& each = colliders_[index]; filter.sees(each)) {
                        keep_first(first, each.id, intersect(ray, each.shape));
                    }
                });
    return first;
}

std::optional<ColliderHit> ColliderSet::sweep(const Convex& shape, Vec3 move, const ColliderFilter& filter) const {
    std::optional<ColliderHit> first;
    tree_.visit(loose_bounds(shape), move, [&](std::uint32_t index) {
        if (const Collider& each = colliders_[index]; filter.sees(each)) {
            keep_first(first, each.id, tickyard::sweep(shape, move, each.shape));
        }
    });
    return first;
}

std::vector<const Collider*> ColliderSet::near(const Bounds& box, const ColliderFilter& filter) const {
    std::vector<const Collider*> found;
    tree_.visit(box, {}, [&](std::uint32_t index) {
        if (filter.sees(colliders_[index]) && loose_bounds(colliders_[index].shape).overlaps(box)) {
            found.push_back(&colliders_[index]);
        }
    });
    std::ranges::sort(found);
    return found;
}

std::vector<ColliderId> ColliderSet::overlaps(const Convex& shape, const ColliderFilter& filter) const {
    std::vector<ColliderId> ids;
    for (const Collider* each : near(shape.bounds(), filter)) {
        if (contact(shape, each->shape)) {
            ids.push_back(each->id);
        }
    }
    return ids;
}

std::vector<ColliderContact> ColliderSet::contacts(std::span<const ContactOwner> owners) const {
    std::vector<std::uint64_t> masks(owners.empty() ? 0 : colliders_.size());
    std::vector<std::uint32_t> asking;
    asking.reserve(owners.size());
    std::size_t index = 0;
    for (const ContactOwner& owner : owners) {
        // Owners often come in order.
        index = index + 1 < colliders_.size() && colliders_[index + 1].id == owner.id ? index + 1 : index_of(owner.id);
        if (index < colliders_.size() && colliders_[index].id == owner.id && colliders_[index].layers != 0 &&
            owner.mask != 0 && masks[index] == 0) {
            masks[index] = owner.mask;
            asking.push_back(static_cast<std::uint32_t>(index));
        }
    }

    std::vector<Found> found;
    const auto test = [&](std::span<const BoxTree::Pair> pairs) {
        for (std::size_t first = 0; first < pairs.size(); first += pairs_at_once) {
            test_pairs(pairs.subspan(first, std::min(pairs_at_once, pairs.size() - first)), colliders_, masks, found);
        }
        check_contact_count(found.size());
    };
    // Pairing up the whole tree costs about as much as searching it for one collider in eight, but holds every pair at
    // once.
    if (const auto all = asking.size() * 8 > colliders_.size() ? tree_.pairs(most_contacts) : std::nullopt) {
        found.reserve(all->size());
        test(*all);
    } else {
        std::vector<BoxTree::Pair> pairs;
        for (const std::uint32_t owner : asking) {
            tree_.visit(colliders_[owner].shape.bounds(), {}, [&](std::uint32_t other) {
                if (other > owner || masks[other] == 0) {
                    pairs.push_back({owner, other});
                }
            });
            if (pairs.size() >= pairs_at_once || owner == asking.back()) {
                test(pairs);
                pairs.clear();
            }
        }
    }
    return in_order(found, colliders_);
}

} // namespace tickyard
