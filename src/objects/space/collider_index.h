// The objects' colliders, kept from tick to tick.
//
// It is a cache, like a Lua state: it belongs to a thread and not to a game. It keeps a copy of the store that it last
// saw, so it can be brought to any other, after a rewind too, at a cost that goes by what differs. Within a turn it is
// told of each change instead. No answer depends on what it has seen before.
#pragma once

#include "objects/model/store.h"
#include "objects/space/terrain.h"

namespace tickyard::objects {

class ColliderIndex {
public:
    enum class Holds : std::uint8_t {
        all,
        /// Those in any of the `blocking_layers`.
        blocking,
        /// The same, less the parts of rigid bodies.
        ground,
    };

    explicit ColliderIndex(Holds holds) : holds_(holds) {}

    /// For a turn, such as a tick. If the last one never ended, it starts afresh.
    void begin_turn() { in_use_ = false; }
    void end_turn(const Store& store);

    void note_changes(std::span<const Id> ids) {
        if (in_use_) {
            stale_.insert(stale_.end(), ids.begin(), ids.end());
        }
    }

    /// Brings it up to date.
    ColliderSet& update(const Store& store, bool flat) {
        if (!in_use_ || !stale_.empty() || (!bound_.empty() && store.hash() != hash_)) {
            catch_up(store, flat);
        }
        return set_;
    }

    /// Unless it holds all, these count the changes to its colliders, their tags included, and to its fixtures.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t fixture_revision() const { return fixture_revision_; }

    /// False only if no change since that revision has touched a box.
    bool may_have_changed(const Bounds& box, std::uint64_t since) const;

private:
    void catch_up(const Store& store, bool flat);
    void build(const Store& store, bool flat);
    void refresh(const Store& store, Id id, bool flat);
    std::optional<Collider> collider_for(const Store& store, const Object& object, bool flat) const;

    Holds holds_;
    ColliderSet set_;
    /// Between turns, the set is true of this but for `stale_`.
    std::optional<Store> seen_;
    bool in_use_ = false;
    std::vector<Id> stale_;
    /// The objects that may change with a write to any other, in order, and the store's hash when they were last read.
    std::vector<Id> bound_;
    Hash hash_ = 0;
    std::uint64_t revision_ = 0;
    /// Where each of the last changes was, under its revision modulo their number.
    std::array<Bounds, 32> recent_;
    std::uint64_t fixture_revision_ = 0;
};

} // namespace tickyard::objects
