#pragma once

#include "objects/components/slider.h"
#include "objects/script_context.h"

#include <forward_list>

namespace tickyard::objects {

/// An object with `locomotion` as the systems that move it see it, at one moment. No object may be made or destroyed
/// while it lasts.
struct Mover {
    Mover(ScriptContext& of, Id its_id);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    ScriptContext& context;
    const Id id;
    const Object& object;
    const bool flat;
    /// Its seconds in this tick.
    const double dt;
    double gravity = 0;
    /// Nothing if it has no collider.
    std::optional<Convex> shape;
    std::uint64_t layers = 0;
    /// It and all that hangs from it.
    std::span<const Id> family{&id, 1};
    /// The solids that are passing through it. See `Squeeze`.
    std::vector<Id> squeezers;
    SliderRules rules;

    /// It lasts until the same property of any object is written.
    const Data& get(Slot slot) const {
        const Data& kept = object.raw(slot);
        return kept.as<Binding>() == nullptr ? kept : follow_binding(slot);
    }
    void set(Slot slot, const Data& value) const {
        // Most of a move's writes change nothing, which is quicker to see here.
        if (object.raw(slot) != value) {
            context.store.set(id, slot, value);
        }
    }

    /// For a property whose default depends on the game.
    double or_else(Slot slot, double in_space, double on_flat) const {
        const Data& value = get(slot);
        return value.is_nil() ? (flat ? on_flat : in_space) : value.number();
    }

    /// What its goal is, if that is an object or a player; otherwise 0.
    Id goal_id() const;

    /// In the world.
    Vector position() const;

    /// The part of a way that does not go up or down.
    Vec3 across(Vec3 way) const { return (flat ? level(way) : way) - rules.up * dot(way, rules.up); }

private:
    const Data& follow_binding(Slot slot) const;

    /// What `follow_binding` has found.
    mutable std::forward_list<Data> followed_;
    /// What `family` is, if it has children.
    std::vector<Id> group_;
};

} // namespace tickyard::objects
