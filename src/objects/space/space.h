#pragma once

#include "objects/model/store.h"
#include "objects/space/terrain.h"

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

/// Nothing unless it has a collider that is switched on and has a shape. In a `flat` game all shapes lie in the plane
/// z = 0, and none can pass over another.
std::optional<Collider> collider_of(const Store& store, const Object& object, bool flat);

/// The shape of its collider, even one that is switched off, at a pose.
std::optional<Convex> own_shape(const Store& store, const Object& object, const Pose& pose, bool flat);

/// From a `box`, a `sphere` or a `capsule` in their kept forms, whichever is not nil.
std::optional<Convex> shape_from(const Data& box, const Data& sphere, const Data& capsule, Pose pose, bool flat);

/// Objects, players and the level as one thing to ask, as they stand at the moment of asking. It is built when first
/// asked and then patched, so a script can move one object and ask again at little cost.
class Space {
public:
    Space(Store& store, const Terrain& terrain, bool flat) : store_(store), terrain_(terrain), flat_(flat) {}

    const Terrain& terrain() const { return terrain_; }
    bool is_flat() const { return flat_; }
    const ColliderSet& colliders();

    /// A ray's or a sweep's first hit. One that starts inside something hits it at distance 0.
    std::optional<CastHit> cast(const Query& query);
    std::optional<CastHit> cast_ray(const Ray& ray, const ColliderFilter& filter);

    /// The first thing that would stop a shape, which is free to leave or to slide along what it already overlaps.
    std::optional<CastHit> block(const Convex& shape, Vec3 move, const ColliderFilter& filter);

    std::vector<Id> overlaps(const Query& query);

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
    void build();
    void update(Id id);

    /// The terrain's `other_bodies`. Null unless the mask sees some.
    const ColliderSet* other_bodies(std::uint64_t mask);

    Store& store_;
    const Terrain& terrain_;
    bool flat_;
    std::optional<ColliderSet> colliders_;
    std::vector<Collider> others_listed_;
    ColliderSet others_;
    /// Objects whose shape or pose follows some other property, and so may change with any write.
    std::vector<Id> bound_;
};

} // namespace tickyard::objects
