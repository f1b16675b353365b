// An object with a `body`, as the solver needs it.
#pragma once

#include "objects/space/collider.h"
#include "physics/world.h"

#include <unordered_map>

namespace tickyard::objects {

/// A flat game's pixels are measured by this, wherever a figure in metres is needed.
constexpr float metre_of(bool flat) {
    return flat ? 32 : 1;
}

/// `angles_of` loses precision near straight up and down, and a box that has fallen over faces just so. This does not.
Angles exact_angles_of(Rotation turn);

Hash hash_of_shape(const Convex& shape);

/// Makes the solver's shapes from colliders. It is a cache of the hulls of meshes.
class ShapeMaker {
public:
    /// A mesh becomes its convex hull.
    physics::Shape make(const Convex& collider);

private:
    std::unordered_map<std::uint64_t, std::shared_ptr<const physics::Hull>> hulls_;
};

/// All of it follows from the store, but for `ground`.
struct RigidBody {
    Id id = 0;
    physics::Body motion;
    /// Each is local to the centre of mass, and is owned by the object whose collider it is.
    std::vector<physics::Shape> shapes;
    /// Of each of those.
    std::vector<std::uint64_t> layers;
    std::uint64_t mask = all_layers;
    /// The centre of mass, in the object.
    Vec3 centre;
    /// No part of it is further than this from there.
    float radius = 0;
    bool may_sleep = true;
    bool may_be_dragged = false;
    Bounds bounds;
    /// Seconds for which it has hardly moved.
    float still = 0;
    /// 0 while it is awake. See islands.h.
    std::int64_t island = 0;

    /// Of what it is made of, and of that with where it is and how it moves.
    Hash make_up = 0;
    Hash hash = 0;

    /// A hash of the ground round it, and what that was worked out from.
    struct {
        Hash hash = 0;
        Hash of_body = 0;
        Hash level_revision = 0;
        std::uint64_t index_revision = 0;
    } ground;

    /// Of the objects as they were when `make_up` and `hash` were read. 0 if that has to be done each time.
    Hash make_up_stamp = 0;
    Hash stamp = 0;
};

/// Throws an Error if the object cannot be a body.
RigidBody read_body(const Store& store, const Object& object, bool flat, ShapeMaker& shapes);

/// Of the object, in the world.
void write_pose(Store& store, Id id, const Pose& pose, bool flat);

/// It keeps the body within a top speed.
void write_velocity(Store& store, Id id, Vec3 velocity, Vec3 spin, bool flat);

/// The bodies, kept from tick to tick. Like the `ColliderIndex` it is a cache, and reads again only what has changed.
class RigidBodies {
public:
    /// In order of id.
    std::span<RigidBody> update(const Store& store, bool flat);

    /// Writes where a body has gone, and its `still` and `island`.
    static void write(Store& store, RigidBody& body, const physics::Body& motion, bool flat);

    /// Reads a body again, after a write.
    void refresh(const Store& store, RigidBody& body, bool flat);

    ShapeMaker shapes;

private:
    void refresh(const Store& store, const Object& object, RigidBody& body, bool flat);

    std::vector<RigidBody> all_;
};

/// Where it is among them, if it is.
std::optional<std::uint32_t> index_of(std::span<const RigidBody> bodies, const Object* object);

} // namespace tickyard::objects
