// What rigid bodies carry from tick to tick, beyond their objects' properties.
#pragma once

#include "objects/model/store.h"
#include "physics/world.h"

namespace tickyard::objects {

struct JointMemory {
    /// The object that has the joint.
    Id id = 0;
    std::vector<float> impulses;
    /// Where the other end's object was, and two of its axes. They give the motion of one that is no body.
    Vec3 position;
    Vec3 right;
    Vec3 ahead;

    TICKYARD_FIELDS(id, impulses, position, right, ahead)
};

/// Those of one step, which the next starts from.
struct Impulses {
    std::vector<physics::Contact> contacts;
    /// In order of id.
    std::vector<JointMemory> joints;
    /// The length of that step.
    float seconds = 0;

    TICKYARD_FIELDS(contacts, joints, seconds)
};

/// Moves the contacts and joints of sleeping bodies, or of all others, from one list to another.
void hand_over(const Store& store, bool asleep, Impulses& from, Impulses& to);

/// The same forces, over a step of another length.
void rescale(Impulses& impulses, float seconds);

/// Copies share it. It is saved but not hashed, since all its effects show in the bodies on the next tick.
class SharedImpulses {
public:
    SharedImpulses() = default;
    explicit SharedImpulses(Impulses impulses) : shared_(std::make_shared<const Impulses>(std::move(impulses))) {}

    const Impulses& operator*() const;
    const Impulses* operator->() const { return &**this; }

    /// About how much memory it takes that an earlier copy does not share. That may be null.
    std::size_t unshared_bytes(const SharedImpulses* earlier) const;

    Value to_value() const;
    void read(const Value& value);
    void hash_into(Hasher& /*hasher*/) const {}

private:
    std::shared_ptr<const Impulses> shared_;
};

/// Whether a save could hold it. A step that made any other has gone wrong.
bool is_sane(const physics::Contact& contact);
bool is_sane(const JointMemory& joint);

} // namespace tickyard::objects
