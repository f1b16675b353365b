#pragma once

#include "objects/components/slider.h"
#include "objects/script_context.h"

namespace tickyard::objects {

/// An object with `locomotion` as the systems that move it see it, at one moment.
struct Mover {
    Mover(ScriptContext& of, Id its_id);
    Mover(const Mover&) = delete;
    Mover& operator=(const Mover&) = delete;

    ScriptContext& context;
    const Id id;
    const bool flat;
    double gravity = 0;
    /// Nothing if it has no collider.
    std::optional<Convex> shape;
    std::uint64_t layers = 0;
    /// It and all that hangs from it.
    std::vector<Id> family;
    /// The solids that are passing through it. See `Squeeze`.
    std::vector<Id> squeezers;
    SliderRules rules;

    const Object& object() const { return *context.store.find(id); }
    Data get(Slot slot) const { return context.store.get(object(), slot); }
    void set(Slot slot, Data value) const { context.store.set(id, slot, std::move(value)); }

    /// For a property whose default depends on the game.
    double or_else(Slot slot, double in_space, double on_flat) const;

    /// In the world.
    Vector position() const;

    /// The part of a way that does not go up or down.
    Vec3 across(Vec3 way) const { return (flat ? level(way) : way) - rules.up * dot(way, rules.up); }
};

/// Steers for `locomotion.goal`, if it has one, and returns the velocity that it then has.
Vector steer(const Mover& mover, Vector velocity);

} // namespace tickyard::objects
