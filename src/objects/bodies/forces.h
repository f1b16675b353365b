// What acts on rigid bodies from outside the solver: those who walk into them or stand on them, a drag and a push.
//
// A walker is not a body. It is stopped by one as by any solid, and then leans on it with a force. That force is never
// more than would bring the body up to the walker's speed, so a light thing is not flung, and never more than the
// walker's strength, so a heavy one stays.
#pragma once

#include "objects/bodies/rigid_body.h"
#include "objects/script_context.h"

namespace tickyard::objects {

/// In kilograms, of a player and of `locomotion` that is given none.
inline constexpr float usual_walker_mass = 70;

inline float walker_mass(const Store& store, const Object& mover) {
    const Data mass = store.get(mover, Slot::mover_mass);
    return mass.is_nil() ? usual_walker_mass : mass.narrow();
}

/// The forces of one tick.
class BodyForces {
public:
    struct Load {
        Vec3 force;
        Vec3 torque;
    };

    /// It starts with those of `locomotion`, of the players' weight and of `Drag`.
    BodyForces(ScriptContext& context, std::span<const RigidBody> bodies);

    std::span<const RigidBody> bodies() const { return bodies_; }

    /// By the bodies' indices.
    const std::map<std::uint32_t, Load>& loads() const { return loads_; }

    void add(std::uint32_t body, Vec3 force, Vec3 point, Vec3 torque = {});

    /// For a player, who leans on the first body within `reach` ahead.
    void lean_ahead(const Convex& shape, Vec3 velocity, float reach);

private:
    /// Of the body that an object is part of.
    std::optional<std::uint32_t> body_with(Id part) const;
    void lean(const Lean& lean);
    void add_weight(Id part, Vec3 feet, float mass);
    void drag(std::uint32_t index);

    ScriptContext& context_;
    std::span<const RigidBody> bodies_;
    std::map<std::uint32_t, Load> loads_;
};

/// With no point, it is through the centre of mass.
void apply_impulse(ScriptContext& context, const Object& body, Vector impulse, std::optional<Vec3> point);

} // namespace tickyard::objects
