#pragma once

#include "objects/model/store.h"
#include "objects/space/terrain.h"

namespace tickyard::course {

/// A solid collider as triangles, which is all that the movers know how to meet. It never changes, so it is shared by
/// clones of a game, and kept for as long as its object stays still.
struct SolidObject {
    Collider collider;
    std::uint16_t flags = 0;
    CollisionMesh mesh;
};

using SolidObjects = std::vector<std::shared_ptr<const SolidObject>>;

/// Those within `reach` of any of the places, in order of id.
SolidObjects gather_solid_objects(const objects::Store& store, std::span<const Vec3> places, float reach,
                                  const SolidObjects& before);

/// Null if there is none.
const SolidObject* find_solid(const SolidObjects& solids, objects::Id id);

/// Null if the triangle is the level's.
const SolidObject* owner_of(const SolidObjects& solids, const Triangle* triangle);

} // namespace tickyard::course
