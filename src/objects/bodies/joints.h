// An object's `joint`, as the solver needs it.
#pragma once

#include "objects/bodies/rigid_body.h"
#include "objects/script_context.h"

namespace tickyard::objects {

struct BodyJoint {
    /// The object that has it, and the one that it is joined to. That is 0 for the world.
    Id id = 0;
    Id to = 0;
    /// Among the bodies. The other end may be in none.
    std::uint32_t body = 0;
    std::optional<std::uint32_t> other;
    /// Of the other end's object.
    Pose other_pose;
    /// With no `other`, its `a` is taken to be at `other_pose`.
    physics::Joint joint;
    /// Whether what it joins still collide.
    bool collides = false;
    /// Of all that could disturb it while it sleeps.
    Hash hash = 0;
};

/// Those that hold, in order of id. It fixes the ends of each new one where they are now. Throws an Error for one that
/// makes no sense.
std::vector<BodyJoint> read_joints(ScriptContext& context, std::span<const RigidBody> bodies);

/// Writes what a step has made of it. Returns whether it broke.
bool write_joint(Store& store, Id id, const physics::Joint& joint, const physics::World& world);

/// An object has been put somewhere else. If it is a body, this stops it, and does the same to all the bodies that are
/// joined to it, directly or not. Returns the bounds of them all.
Bounds bring_joined_along(ScriptContext& context, Id moved, const Pose& before);

/// Where its two ends are in the world. Nothing unless it holds.
std::optional<std::array<Vec3, 2>> ends_of_joint(const Store& store, const Terrain& terrain, const Object& object);

} // namespace tickyard::objects
