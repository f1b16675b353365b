#include "objects/space/collider_index.h"

#include "objects/space/collider.h"

namespace tickyard::objects {

void ColliderIndex::end_turn(const Store& store) {
    if (std::exchange(in_use_, false)) {
        seen_ = store;
        // What these follow may differ in the next turn's store, although they do not.
        stale_.insert(stale_.end(), bound_.begin(), bound_.end());
    }
}

void ColliderIndex::catch_up(const Store& store, bool flat) {
    const bool is_first = !std::exchange(in_use_, true);
    if (is_first && !seen_) {
        build(store, flat);
        return;
    }
    if (is_first) {
        note_changes(store.differences_from(*seen_));
        seen_.reset();
        bound_.clear();
    }
    for (const Id id : stale_) {
        refresh(store, id, flat);
    }
    stale_.clear();
    // By index, since a child may be added.
    for (std::size_t index = 0; index < bound_.size(); ++index) { // NOLINT(modernize-loop-convert)
        refresh(store, bound_[index], flat);
    }
    hash_ = store.hash();
    if (is_first) {
        set_.tidy();
    }
}

void ColliderIndex::build(const Store& store, bool flat) {
    std::vector<Collider> all;
    store.for_each_with(Slot::collider, [&](const Object& object) {
        if (const std::optional<Collider> collider = collider_for(store, object, flat)) {
            all.push_back(*collider);
        }
    });
    set_.assign(all);
    stale_.clear();
    bound_ = store.bound_ids();
    hash_ = store.hash();
    revision_ += recent_.size() + 1;
    ++fixture_revision_;
}

bool ColliderIndex::may_have_changed(const Bounds& box, std::uint64_t since) const {
    bool touched = revision_ - since > recent_.size();
    for (std::uint64_t change = since + 1; change <= revision_ && !touched; ++change) {
        touched = recent_[change % recent_.size()].overlaps(box);
    }
    return touched;
}

std::optional<Collider> ColliderIndex::collider_for(const Store& store, const Object& object, bool flat) const {
    const bool is_held = holds_ == Holds::all ||
                         ((holds_ == Holds::blocking || body_of(store, object) == nullptr) && may_block(store, object));
    return is_held ? collider_of(store, object, flat) : std::nullopt;
}

void ColliderIndex::refresh(const Store& store, Id id, bool flat) {
    const Object* object = store.find(id);
    const std::optional<Collider> collider = object != nullptr ? collider_for(store, *object, flat) : std::nullopt;
    const Collider* known = set_.find(id);
    if (holds_ != Holds::all && (collider || known != nullptr)) {
        Bounds& place = recent_[++revision_ % recent_.size()] = collider ? collider->shape.bounds() : Bounds{};
        place.add(known != nullptr ? known->shape.bounds() : Bounds{});
    }
    if (collider ? known == nullptr || *known != *collider : known != nullptr) {
        const std::uint64_t layers = (collider ? collider->layers : 0) | (known != nullptr ? known->layers : 0);
        fixture_revision_ += (layers & fixture_layer) != 0 ? 1 : 0;
        collider ? set_.put(*collider) : set_.remove(id);
    }
    if (object == nullptr) {
        return;
    }
    if (object->is_bound() && !std::ranges::binary_search(bound_, id)) {
        bound_.insert(std::ranges::lower_bound(bound_, id), id);
    }
    for (const Id child : object->children()) {
        refresh(store, child, flat);
    }
}

} // namespace tickyard::objects
