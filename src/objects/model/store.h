#pragma once

#include "geometry/convex.h"
#include "objects/model/object.h"
#include "sim/set_aside.h"

#include <atomic>

namespace tickyard::objects {

/// A game's objects, in pages: see object.h. Copying it and hashing it cost nothing, and comparing two copies costs by
/// what has changed. Any change may move every `Object`, and the values that were read from one.
class Store {
public:
    using Names = std::map<std::string, Id, std::less<>>;

    static constexpr std::size_t most_objects = 200'000;

    explicit Store(const Catalogue& catalogue) : catalogue_(&catalogue) {}

    const Catalogue& catalogue() const { return *catalogue_; }
    std::size_t size() const { return alive_; }

    /// About how much memory it takes that an earlier copy of it does not share.
    std::size_t unshared_bytes(const Store* earlier) const;

    Id next_id() const { return next_id_; }

    /// The sum of its objects' hashes.
    Hash hash() const { return hash_; }

    /// Null if there is none.
    const Object* find(Id id) const {
        const Object* object = hint_.object.load(std::memory_order_relaxed);
        return object != nullptr && object->id == id ? object : search(id);
    }
    const Object* find(std::string_view name) const;
    /// By an id, a name or a handle.
    const Object* find(const Data& reference) const;

    /// Throws an Error, with a suggestion, if there is none.
    const Object& at(const Data& reference) const;
    /// The id itself even if its object has gone; a name must exist.
    Id id_of(const Data& reference) const;

    const Names& names() const { return *names_; }

    /// These go in order of id, and the visitor must not change the store.
    void for_each(auto&& visit) const {
        for (const auto& [first, page] : *pages_) {
            page->for_each(page->alive(), visit);
        }
    }
    void for_each_with(std::span<const Slot> any_of, auto&& visit) const {
        for (const auto& [first, page] : *pages_) {
            page->for_each(page->members(any_of), visit);
        }
    }
    void for_each_with(Slot component, auto&& visit) const { for_each_with(std::span(&component, 1), visit); }

    std::vector<Id> ids_with(Slot component) const;

    /// Of the objects for which `is_bound` holds.
    std::vector<Id> bound_ids() const;

    /// Of the objects that only one of two copies has, or that differ between them, in order.
    std::vector<Id> differences_from(const Store& other) const;

    /// With bindings followed. One that leads nowhere, or to something that does not fit, gives the default.
    Data get(const Object& object, Key key) const;
    Data get(const Object& object, Slot slot) const {
        const Data& kept = object.raw(slot);
        return kept.as<Binding>() == nullptr ? kept : get(object, Key(slot));
    }

    Vector vector(const Object& object, Slot slot) const { return read<&Data::get<Vector>>(object, slot); }
    Angles angles(const Object& object, Slot slot) const { return read<&Data::get<Angles>>(object, slot); }
    Vec3 point(const Object& object, Slot slot) const { return vector(object, slot).narrow(); }
    bool flag(const Object& object, Slot slot) const { return read<&Data::get<bool>>(object, slot); }
    std::int64_t whole(const Object& object, Slot slot) const { return read<&Data::get<std::int64_t>>(object, slot); }
    float number(const Object& object, Slot slot) const { return read<&Data::narrow>(object, slot); }
    std::string text(const Object& object, Slot slot) const { return read<&Data::string>(object, slot); }

    Pose world_pose(const Object& object) const {
        const Pose local{point(object, Slot::position), rotation_of(angles(object, Slot::orientation))};
        return object.parent != 0 ? parent_pose(object) * local : local;
    }
    /// What its pose is local to.
    Pose parent_pose(const Object& object) const;

    /// One that writes will not move. It lasts until an object is made or destroyed, or the store is copied or settled.
    const Object& pin(Id id) {
        const auto [page, row] = edit(id);
        return page.objects()[row];
    }

    /// Both throw an Error, and change nothing, if a name, a parent or a binding will not do.
    Id make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings);
    void apply(Id id, std::span<const Setting> settings);

    /// For the engine's own writes, which are in their kept form and are no binding or parent. Like all writes, it
    /// throws an Error if the objects would then hold more than `most_data_bytes`.
    void set(Id id, const Key& key, const Data& value);

    /// Puts it at a place in the world, whatever its parent.
    void move_to(Id id, Vector position);

    /// Its children go too.
    void destroy(Id id);

    /// The objects that have been made or destroyed since the last `forget_changes` or `settle`, or had a change that
    /// `affects_collider`. One may be listed more than once.
    std::span<const Id> changes() const { return changes_; }
    void forget_changes() { changes_.clear(); }

    /// Tidies up at the end of a tick.
    void settle();

    /// Adds an object whose id is above all others, with exactly these overrides. `link_parents` must follow.
    void restore(const Object& object, std::span<const Setting> overrides = {});
    void restore_next_id(Id id) { next_id_ = std::max(next_id_, id); }

    /// Works out parents and children afresh. A parent that has gone, or that would close a loop, is none.
    void link_parents();

    /// The objects, and the values of objects, that the catalogue has no place for. See store_value.cpp.
    SetAside set_aside;

private:
    struct PageEntry {
        /// The id in its first row.
        Id first;
        std::shared_ptr<Page> page;
    };

    /// The last object that was found, or null, and its page. Threads that only read may share it.
    struct Hint {
        Hint() = default;
        Hint(const Hint& /*other*/) {}
        Hint& operator=(const Hint& /*other*/) { // NOLINT(bugprone-unhandled-self-assignment)
            forget();
            return *this;
        }

        void forget() const { object.store(nullptr, std::memory_order_relaxed); }

        mutable std::atomic<const Object*> object = nullptr;
        /// Only ever a guess.
        mutable std::atomic<std::size_t> page = 0;
    };

    template <auto Part>
    std::decay_t<std::invoke_result_t<decltype(Part), Data>> read(const Object& object, Slot slot) const {
        const Data& kept = object.raw(slot);
        return kept.as<Binding>() == nullptr ? (kept.*Part)() : read_bound<Part>(object, slot);
    }

    template <auto Part>
    [[gnu::cold]] std::decay_t<std::invoke_result_t<decltype(Part), Data>> read_bound(const Object& object,
                                                                                      Slot slot) const {
        return (get(object, Key(slot)).*Part)();
    }

    const Object* search(Id id) const;
    /// The one that the id would be on. It must not be below the first.
    std::size_t page_of(Id id) const;

    /// Makes an object's page this store's alone, and gives that and its row.
    std::pair<Page&, std::size_t> edit(Id id);
    /// With no value, it follows its prototype again.
    void put(Id id, const Key& key, const Data* value);
    void note_change(Id id);
    void merge_thin_pages();

    const Object* target_of(const Object& object, const Binding& binding) const;
    void check(const Object& object, const Setting& setting) const;
    bool may_parent(Id parent, Id child) const;
    void adopt(Id child, Id parent);

    const Catalogue* catalogue_;
    /// In order of id. None is empty.
    std::shared_ptr<std::vector<PageEntry>> pages_ = std::make_shared<std::vector<PageEntry>>();
    Hint hint_;
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    std::size_t alive_ = 0;
    /// Of all its objects.
    std::size_t bytes_ = 0;
    Hash hash_ = 0;
    Id next_id_ = 1;
    bool has_holes_ = false;
    std::vector<Id> changes_;
};

} // namespace tickyard::objects
