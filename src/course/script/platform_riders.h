// Solid objects that move take people along: those who stand on them, and those who are in the way.
#pragma once

#include "course/world.h"
#include "objects/script_context.h"

namespace tickyard::course {

/// What someone stands on; nothing in the air.
std::optional<Hit> ground_under(const World& world, const Person& person);

/// How the solid objects stood as a tick began, and who stood on which.
class PlatformRiders {
public:
    explicit PlatformRiders(World& world) : world_(world) {}

    /// Before anything has moved.
    void begin();

    /// Takes a person off any platform, after a script has put the person somewhere else.
    void dismount(const Person& person) { ridden_.erase(person.id); }

    /// Once the objects have moved.
    void move_people(objects::ScriptContext& context);

private:
    void move(objects::ScriptContext& context, Person& person, std::span<const Trail> moved);

    World& world_;
    SolidObjects before_;
    std::map<PersonId, const SolidObject*> ridden_;
};

/// The world's solids as one person meets them: without those that are passing through that person.
class OwnSolids {
public:
    /// `also_without` is a solid object's id, or 0.
    OwnSolids(const World& world, const Person& person, objects::Id also_without = 0);

    Solids solids() const { return meshes_.empty() ? world_.solids() : Solids(meshes_); }

private:
    const World& world_;
    /// Empty if they are the world's.
    std::vector<const CollisionMesh*> meshes_;
};

} // namespace tickyard::course
