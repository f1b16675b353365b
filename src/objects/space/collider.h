// An object's collider as a shape in the world.
#pragma once

#include "objects/model/store.h"
#include "objects/space/terrain.h"

namespace tickyard::objects {

/// Nothing unless it has a collider that is switched on and has a shape. In a `flat` game all shapes lie in the plane
/// z = 0, and none can pass over another.
std::optional<Collider> collider_of(const Store& store, const Object& object, bool flat);

/// The shape of its collider, even one that is switched off, at a pose.
std::optional<Convex> own_shape(const Store& store, const Object& object, const Pose& pose, bool flat);

/// From a `box`, a `sphere` or a `capsule` in their kept forms, whichever is not nil.
std::optional<Convex> shape_from(const Data& box, const Data& sphere, const Data& capsule, Pose pose, bool flat);

/// The object itself or the nearest that it hangs from that has a `body`. Null if there is none.
inline const Object* body_of(const Store& store, const Object& object) {
    return object.has(Slot::body) ? &object
                                  : (object.parent != 0 ? body_of(store, *store.find(object.parent)) : nullptr);
}

/// Whether its collider, if it has one, is in the `solid_layer`.
inline bool is_solid(const Store& store, const Object& object) {
    const Object* body = body_of(store, object);
    return body != nullptr ? store.flag(*body, Slot::body_solid) && !store.flag(object, Slot::sensor)
                           : store.flag(object, Slot::solid) && !store.flag(object, Slot::one_way);
}

/// Whether it is in any of the `blocking_layers`. Both are much quicker than `collider_of`.
inline bool may_block(const Store& store, const Object& object) {
    return is_solid(store, object) || store.flag(object, Slot::one_way) ||
           (store.flag(object, Slot::pushable) && object.has(Slot::locomotion));
}

} // namespace tickyard::objects
