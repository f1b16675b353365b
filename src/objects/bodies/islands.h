// Which bodies move in a tick, and which sleep.
//
// Bodies whose bounds meet, or that are joined, are an island, and an island sleeps or wakes as one. Each sleeper keeps
// a hash of its whole island: of every body's shape and place, its joints and the ground round it. The island sleeps
// for as long as that hash is still true. So whatever moves a body, destroys one or takes its floor away wakes the
// rest, whether that is a script, an edit or a load, and none of them has to say so.
#pragma once

#include "objects/bodies/forces.h"
#include "objects/bodies/ground.h"
#include "objects/bodies/joints.h"

namespace tickyard::objects {

class Islands {
public:
    Islands(std::span<RigidBody> bodies, std::span<const BodyJoint> joints, const BodyForces& forces,
            const Ground& ground, float seconds, bool flat);

    /// Indices of bodies, in order. The rest is of use only if there are some.
    std::span<const std::uint32_t> awake() const { return awake_; }

    /// For each body, all that it may touch in this tick, and a tree of those boxes.
    std::span<const Bounds> reaches() const { return reaches_; }
    const BoxTree& tree() const { return tree_; }

    /// The same for all the bodies of an island.
    std::uint32_t island_of(std::uint32_t body) const { return islands_[body]; }

    /// A body's share of its island's hash, which is a sum.
    Hash hash_of(std::uint32_t body) const;

    /// What `RigidBody::island` holds for a sum.
    static std::int64_t name_for(Hash sum) { return static_cast<std::int64_t>(sum >> 12 | 1); }

private:
    std::vector<std::uint32_t> disturbed(const BodyForces& forces) const;
    void spread(std::span<const std::uint32_t> seeds, std::span<const BodyJoint> joints);

    std::span<RigidBody> bodies_;
    const Ground& ground_;
    float fast_move_;
    /// By body, the sum of its joints' hashes. It is empty if there are no joints.
    std::vector<Hash> joint_hashes_;
    std::vector<Bounds> reaches_;
    BoxTree tree_;
    std::vector<std::uint32_t> islands_;
    std::vector<std::uint32_t> awake_;
};

} // namespace tickyard::objects
