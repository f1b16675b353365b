#pragma once

#include "objects/space/collider.h"
#include "objects/space/collider_index.h"

namespace tickyard::objects {

struct Query {
    QueryKey key;
    /// A ray starts at its centre.
    Convex shape;
    /// Of unit length, or zero.
    Vec3 direction;
    float distance = 0;
    std::uint64_t mask = script_layers;
    /// With the owner. 0 leaves out the level.
    std::vector<Id> exclude;
};

/// Moves ask only about what can block them, so that has an index of its own. Thousands of things that block nothing
/// can then move without touching any tree. For the same reason, rigid bodies have an index of their ground.
struct ColliderIndexes {
    ColliderIndex blocking{ColliderIndex::Holds::blocking};
    ColliderIndex ground{ColliderIndex::Holds::ground};
    ColliderIndex all{ColliderIndex::Holds::all};

    std::array<ColliderIndex*, 3> each() { return {&blocking, &ground, &all}; }
};

/// Objects, players and the level as one thing to ask, as they stand at the moment of asking. It lasts for one turn. A
/// script can move one object and ask again at little cost.
class Space {
public:
    Space(Store& store, const Terrain& terrain, bool flat, ColliderIndexes& indexes);

    /// Leaves the indexes ready for the next turn. Call it before `Store::settle`.
    void end_turn();

    const Terrain& terrain() const { return terrain_; }
    bool is_flat() const { return flat_; }

    /// The objects and players that a mask sees, and perhaps others.
    const ColliderSet& colliders(std::uint64_t mask = all_layers);
    std::vector<const Collider*> near(const Bounds& box, const ColliderFilter& filter) {
        return colliders(filter.mask).near(box, filter);
    }

    /// The objects that can block a move and are no part of a rigid body.
    const ColliderSet& ground() {
        pass_on_changes();
        return indexes_.ground.update(store_, flat_);
    }

    // For caches, to tell what has changed.

    /// It stays the same only for as long as the level's shapes do.
    Hash level_revision() const;
    const ColliderIndex& blocking_index() {
        colliders(blocking_layers);
        return indexes_.blocking;
    }

    /// A ray's or a sweep's first hit. One that starts inside something hits it at distance 0.
    std::optional<CastHit> cast(const Query& query);
    std::optional<CastHit> cast_ray(const Ray& ray, const ColliderFilter& filter);

    /// The first thing that would stop a shape, which is free to leave or to slide along what it already overlaps.
    std::optional<CastHit> block(const Convex& shape, Vec3 move, const ColliderFilter& filter);

    std::vector<Id> overlaps(const Convex& shape, const ColliderFilter& filter);

    /// True only if no object and no block of the level is in a box, and the level has no triangles.
    bool is_empty(const Bounds& box, const ColliderFilter& filter);

    /// The level has at most one with each owner: the deepest.
    std::vector<Touch> contacts(std::span<const ContactOwner> owners);

    /// How the level overlaps a shape most deeply, with the level as `a`.
    std::optional<Touch> level_contact(const Convex& shape, std::uint64_t mask) const;

    /// For a script's ray, sweep or overlap, which may reach any part of the level.
    Answer answer(const Query& query);

    /// Of several with one key the first is answered, and the key is added to `repeated`.
    Answers answer(std::span<const Query* const> queries, std::vector<QueryKey>& repeated);

    Surface surface_of(Id object) const;

private:
    void pass_on_changes();

    /// The terrain's `other_bodies`. Null unless the mask sees some.
    const ColliderSet* other_bodies(std::uint64_t mask);

    Store& store_;
    const Terrain& terrain_;
    bool flat_;
    ColliderIndexes& indexes_;
    std::vector<Collider> others_listed_;
    ColliderSet others_;
};

} // namespace tickyard::objects
