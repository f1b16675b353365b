#pragma once

#include "geometry/convex.h"
#include "objects/model/catalogue.h"
#include "sim/set_aside.h"

namespace tickyard::objects {

/// It holds only what differs from its prototype. That keeps it small, and lets an edited template reach it.
struct Object {
    struct Override {
        Slot slot;
        Data value;
    };

    Id id = 0;
    std::string name;
    const Prototype* prototype = nullptr;
    /// In order of slot.
    std::vector<Override> overrides;
    Generics generics;
    /// These follow from every object's `posori.parent`.
    Id parent = 0;
    std::vector<Id> children;

    /// As it is kept: it may be a binding.
    const Data& raw(Slot slot) const {
        for (const Override& each : overrides) {
            if (each.slot == slot) {
                return each.value;
            }
        }
        return prototype->values[static_cast<std::size_t>(slot)];
    }
    const Data& raw(Key key) const;

    bool has(Slot component) const { return raw(component).get<bool>(); }
    bool is_a(std::string_view template_name) const {
        return std::ranges::count(prototype->templates, template_name) > 0;
    }
    std::vector<std::string> generic_names() const;

    /// Of what it holds itself. See `bytes_of`.
    std::size_t bytes() const;

    /// "'door'", or "the coin 12".
    std::string description() const;
};

/// A game's objects. Copies share each object until one of them writes to it. Any change may move an `Object`.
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

    /// Null if there is none.
    const Object* find(Id id) const;
    const Object* find(std::string_view name) const;
    /// By an id, a name or a handle.
    const Object* find(const Data& reference) const;

    /// Throws an Error, with a suggestion, if there is none.
    const Object& at(const Data& reference) const;
    /// The id itself even if its object has gone; a name must exist.
    Id id_of(const Data& reference) const;

    const Names& names() const { return *names_; }

    /// In order of id. The visitor must not change the store.
    void for_each(auto&& visit) const {
        for (const Place& place : places_) {
            if (place.object) {
                visit(*place.object);
            }
        }
    }

    std::vector<Id> ids_with(Slot component) const;

    /// With bindings followed. One that leads nowhere, or to something that does not fit, gives the default.
    Data get(const Object& object, Key key) const;

    Vector vector(const Object& object, Slot slot) const { return read<Vector>(object, slot); }
    Angles angles(const Object& object, Slot slot) const { return read<Angles>(object, slot); }
    Vec3 point(const Object& object, Slot slot) const { return vector(object, slot).narrow(); }
    bool flag(const Object& object, Slot slot) const { return read<bool>(object, slot); }
    float number(const Object& object, Slot slot) const { return get(object, slot).narrow(); }
    std::string text(const Object& object, Slot slot) const { return get(object, slot).string(); }

    Pose world_pose(const Object& object) const;
    /// What its pose is local to.
    Pose parent_pose(const Object& object) const;

    /// Both throw an Error, and change nothing, if a name, a parent or a binding will not do.
    Id make(const Prototype& prototype, const std::string& name, std::span<const Setting> settings);
    void apply(Id id, std::span<const Setting> settings);

    /// For the engine's own writes, which are in their kept form and are no binding or parent. Like all writes, it
    /// throws an Error if the objects would then hold more than `most_data_bytes`.
    void set(Id id, Key key, Data value);

    /// Puts it at a place in the world, whatever its parent.
    void move_to(Id id, Vector position);

    /// Its children go too.
    void destroy(Id id);

    /// The objects that have been made, changed or destroyed since the last call, perhaps more than once each.
    std::vector<Id> take_changes() { return std::exchange(changes_, {}); }

    /// Tidies up at the end of a tick.
    void settle();

    /// Adds an object whose id is above all others, as it is. `link_parents` must follow.
    void restore(Object object);
    void restore_next_id(Id id) { next_id_ = std::max(next_id_, id); }

    /// Works out parents and children afresh. A parent that has gone, or that would close a loop, is none.
    void link_parents();

    /// The objects, and the values of objects, that the catalogue has no place for. See store_value.cpp.
    SetAside set_aside;

private:
    struct Place {
        Id id;
        /// Null once destroyed.
        std::shared_ptr<Object> object;
    };

    template <class T>
    T read(const Object& object, Slot slot) const {
        const Data& kept = object.raw(slot);
        return kept.as<Binding>() == nullptr ? kept.get<T>() : get(object, slot).get<T>();
    }

    /// Of its place, if it has one.
    std::size_t index_of(Id id) const;
    const Object* target_of(const Object& object, const Binding& binding) const;
    void check(const Object& object, const Setting& setting) const;
    bool may_parent(Id parent, Id child) const;
    void adopt(Id child, Id parent);
    void account(std::size_t freed, std::size_t taken);
    Object& edit(Id id);
    Names& edit_names();

    const Catalogue* catalogue_;
    std::vector<Place> places_;
    std::shared_ptr<Names> names_ = std::make_shared<Names>();
    std::size_t alive_ = 0;
    /// Of all its objects.
    std::size_t bytes_ = 0;
    Id next_id_ = 1;
    std::vector<Id> changes_;
};

} // namespace tickyard::objects
