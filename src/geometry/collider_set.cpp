#include "geometry/collider_set.h"

#include "core/serial_number.h"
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
    still_.layers = 0;
    still_.least_reach = infinity;
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        colliders_[i] = colliders[i];
        boxes_[i] = box_of(colliders[i]);
        ordered = ordered && (i == 0 || colliders[i - 1].id < colliders[i].id);
        still_.take_in(colliders[i]);
    }
    std::vector<ColliderId> repeated;
    if (!ordered) {
        std::ranges::stable_sort(colliders_, {}, &Collider::id);
        for (std::size_t i = 1; i < colliders_.size(); ++i) {
            if (colliders_[i].id == colliders_[i - 1].id && (repeated.empty() || repeated.back() != colliders_[i].id)) {
                repeated.push_back(colliders_[i].id);
            }
        }
        colliders_.erase(std::ranges::unique(colliders_, {}, &Collider::id).begin(), colliders_.end());
        boxes_.resize(colliders_.size());
        std::ranges::transform(colliders_, boxes_.begin(), box_of);
    }
    places_.resize(colliders_.size());
    still_.indices.resize(colliders_.size());
    for (std::uint32_t index = 0; index < colliders_.size(); ++index) {
        places_[index] = {false, index};
        still_.indices[index] = index;
    }
    still_.tree.build(boxes_);
    moving_ = {};
    looseness_ = holes_ = 0;
    serial_ = serial_number();
    return repeated;
}

std::size_t ColliderSet::index_of(ColliderId id) const {
    if (colliders_.empty() || id > colliders_.back().id || id <= colliders_.front().id) {
        return colliders_.empty() || id > colliders_.back().id ? colliders_.size() : 0;
    }
    // Ids are whole and rise, so each end bounds where it can be. With no gaps, the two bounds meet.
    const ColliderId last = std::ssize(colliders_) - 1;
    const auto from = colliders_.begin() + std::max<ColliderId>(last - (colliders_.back().id - id), 0);
    const auto to = colliders_.begin() + std::min(id - colliders_.front().id, last);
    return static_cast<std::size_t>(std::ranges::lower_bound(from, to, id, {}, &Collider::id) - colliders_.begin());
}

void ColliderSet::insert(std::size_t index, ColliderId id) {
    if (index < colliders_.size()) {
        for (Group* group : {&still_, &moving_}) {
            for (std::uint32_t& each : group->indices) {
                each += each >= index ? 1 : 0;
            }
        }
    }
    const auto offset = static_cast<std::ptrdiff_t>(index);
    colliders_.insert(colliders_.begin() + offset, {id});
    boxes_.emplace(boxes_.begin() + offset);
    places_.emplace(places_.begin() + offset);
}

void ColliderSet::put(const Collider& collider) {
    // A new box goes at the end of the tree, wherever it is in the world.
    constexpr std::size_t looseness_of_new_box = 8;
    const std::size_t index = index_of(collider.id);
    if (index == colliders_.size() || colliders_[index].id != collider.id) {
        insert(index, collider.id);
    } else if (!places_[index].moving) {
        still_.tree.set(places_[index].item, {});
        ++holes_;
    }
    Place& place = places_[index];
    if (!place.moving) {
        place = {true, static_cast<std::uint32_t>(moving_.indices.size())};
        moving_.indices.push_back(static_cast<std::uint32_t>(index));
        looseness_ += looseness_of_new_box;
    }
    place.changed_at = ticks_;
    colliders_[index] = collider;
    boxes_[index] = box_of(collider);
    moving_.take_in(collider);
    moving_.tree.set(place.item, boxes_[index]);
    serial_ = 0;
    if (++looseness_ > 64 + 3 * moving_.indices.size()) {
        build(moving_);
    }
}

void ColliderSet::build(Group& group) {
    std::vector<Bounds> boxes(group.indices.size());
    group.layers = 0;
    group.least_reach = infinity;
    for (std::uint32_t item = 0; item < boxes.size(); ++item) {
        const std::uint32_t index = group.indices[item];
        places_[index].item = item;
        boxes[item] = boxes_[index];
        group.take_in(colliders_[index]);
    }
    group.tree.build(boxes);
    looseness_ = &group == &moving_ ? 0 : looseness_;
}

void ColliderSet::regroup(FunctionRef<bool(const Place&)> keeps_moving) {
    still_.indices.clear();
    moving_.indices.clear();
    std::uint32_t kept = 0;
    for (std::size_t index = 0; index < colliders_.size(); ++index) {
        if (colliders_[index].layers != 0) {
            colliders_[kept] = colliders_[index];
            boxes_[kept] = boxes_[index];
            places_[kept] = {places_[index].moving && keeps_moving(places_[index]), 0, places_[index].changed_at};
            (places_[kept].moving ? moving_ : still_).indices.push_back(kept);
            ++kept;
        }
    }
    colliders_.resize(kept);
    boxes_.resize(kept);
    places_.resize(kept);
    holes_ = 0;
    build(still_);
    build(moving_);
}

void ColliderSet::tidy() {
    constexpr std::uint32_t quiet_ticks = 32;
    const auto is_restless = [this](const Place& place) { return ticks_ - place.changed_at <= quiet_ticks; };
    if (++ticks_ % quiet_ticks == 0) {
        const auto settled = static_cast<std::size_t>(std::ranges::count_if(moving_.indices, [&](std::uint32_t index) {
            return !is_restless(places_[index]) || colliders_[index].layers == 0;
        }));
        // Regrouping costs by the whole set, so it waits until a fair share would gain.
        if (settled + holes_ > 16 + colliders_.size() / 16) {
            regroup(is_restless);
        }
    } else if (holes_ > 16 + colliders_.size() / 4) {
        regroup(is_restless);
    }
    if (looseness_ > moving_.indices.size() / 2) {
        build(moving_);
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
    visit({ray.origin, ray.origin}, ray.direction * std::min(ray.length, across_any_world), filter.mask,
          [&](std::uint32_t index) {
              if (const Collider& each = colliders_[index]; filter.sees(each)) {
                  keep_first(first, each.id, intersect(ray, each.shape));
              }
          });
    return first;
}

std::optional<ColliderHit> ColliderSet::sweep(const Convex& shape, Vec3 move, const ColliderFilter& filter) const {
    std::optional<ColliderHit> first;
    visit(loose_bounds(shape), move, filter.mask, [&](std::uint32_t index) {
        if (const Collider& each = colliders_[index]; filter.sees(each)) {
            keep_first(first, each.id, tickyard::sweep(shape, move, each.shape));
        }
    });
    return first;
}

std::vector<const Collider*> ColliderSet::near(const Bounds& box, const ColliderFilter& filter) const {
    std::vector<const Collider*> found;
    visit_near(box, filter, [&](const Collider& each) { found.push_back(&each); });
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
    const auto all_pairs = [&] {
        // Only `assign` leaves every box in one tree, under its own index.
        BoxTree whole;
        if (serial_ == 0) {
            whole.build(boxes_);
        }
        return (serial_ == 0 ? whole : still_.tree).pairs(most_contacts);
    };
    // Pairing up the whole tree costs about as much as searching it for one collider in eight, but holds every pair at
    // once.
    if (const auto all = asking.size() * 8 > colliders_.size() ? all_pairs() : std::nullopt) {
        found.reserve(all->size());
        test(*all);
    } else {
        std::vector<BoxTree::Pair> pairs;
        for (const std::uint32_t owner : asking) {
            visit(colliders_[owner].shape.bounds(), {}, all_layers, [&](std::uint32_t other) {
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
